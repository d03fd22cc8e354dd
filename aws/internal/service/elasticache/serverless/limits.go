package serverless

import (
	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

const minECPU, maxECPU = 1_000, 15_000_000

var (
	usageLimits = declare(&resource.Blocks{
		Name:     "cache_usage_limits",
		Doc:      "Bounds on what the cache may use. Removing a bound lifts it.",
		Ordered:  true,
		MaxItems: 1,
		Fields:   resource.Arguments{storageLimit, ecpuLimit},
		SameBlocks: func(a, b []resource.Values) bool {
			return limitsOfBlock(resource.First(a)) == limitsOfBlock(resource.First(b))
		},
		Changes: resource.Now,
		Clients: "Past a maximum, keys are evicted or requests throttled.",
	})
	storageLimit = &resource.Blocks{
		Name:     "data_storage",
		Doc:      "Bounds on the stored data.",
		Ordered:  true,
		MaxItems: 1,
		Fields: resource.Arguments{
			bound(minimum, "The size that the cache is always ready for.", resource.AtLeast(0)),
			bound(maximum, "The size past which the cache evicts keys or refuses writes.", resource.AtLeast(0)),
			unit,
		},
	}
	ecpuLimit = &resource.Blocks{
		Name:     "ecpu_per_second",
		Doc:      "Bounds on the work, in ElastiCache processing units a second, from 1,000 to 15,000,000.",
		Ordered:  true,
		MaxItems: 1,
		Fields: resource.Arguments{
			bound(minimum, "The rate that the cache is always ready for.", checkECPU),
			bound(maximum, "The rate past which requests are throttled.", checkECPU),
		},
	}
	minimum = &resource.Int{Name: "minimum", Doc: "The lower bound, if there is one."}
	maximum = &resource.Int{Name: "maximum", Doc: "The upper bound, if there is one."}
	unit    = &resource.String{Name: "unit", Doc: "Always `GB`.", Use: resource.Required, OneOf: []string{sdk.DataStorageUnitGb}}
)

// bound declares the minimum or the maximum of one limit.
func bound(end *resource.Int, doc string, check func(int) error) *resource.Int {
	return &resource.Int{Name: end.Name, Doc: doc + " 0 means no bound.", CheckNumber: check}
}

func checkECPU(rate int) error {
	if rate == 0 {
		return nil
	}
	return resource.Between(minECPU, maxECPU)(rate)
}

// limits bound a cache's size and its work.
type limits struct{ storage, ecpu bounds }

// bounds are one limit. Zero leaves an end open.
type bounds struct{ minimum, maximum int }

func (b bounds) isSet() bool { return b != bounds{} }

func limitsIn(values resource.Values) limits {
	return limitsOfBlock(resource.First(usageLimits.In(values)))
}

func limitsOfBlock(block resource.Values) limits {
	boundsOf := func(limit *resource.Blocks) bounds {
		ends := resource.First(limit.In(block))
		return bounds{minimum.In(ends), maximum.In(ends)}
	}
	return limits{boundsOf(storageLimit), boundsOf(ecpuLimit)}
}

func limitsOf(cache api.ServerlessCache) limits {
	shown := api.OrZero(cache.CacheUsageLimits)
	storage, ecpu := api.OrZero(shown.DataStorage), api.OrZero(shown.ECPUPerSecond)
	return limits{
		storage: bounds{api.Int(storage.Minimum), api.Int(storage.Maximum)},
		ecpu:    bounds{api.Int(ecpu.Minimum), api.Int(ecpu.Maximum)},
	}
}

func planLimits(p *resource.Plan) {
	wanted := limitsIn(p.New)
	for _, limit := range []struct {
		name string
		bounds
	}{{storageLimit.Name, wanted.storage}, {ecpuLimit.Name, wanted.ecpu}} {
		p.About(usageLimits).Refuse(limit.maximum != 0 && limit.minimum > limit.maximum,
			"cache_usage_limits: the minimum of %s, %d, is above its maximum, %d", limit.name, limit.minimum, limit.maximum)
	}
	if !p.Creating() && p.Unknown(usageLimits) {
		p.MarkUnknown(usageLimits) // bounds that turn out to be 0 are the same as no block
	}
}

// expandLimits sends 0 for a bound that goes, since one left out is kept. When the last one goes it
// sends 0 for all, as hashicorp/aws does.
func expandLimits(now, wanted limits) *sdk.CacheUsageLimits {
	if now == wanted {
		return nil
	}
	clearsAll := wanted == limits{}
	end := func(now, wanted int) *int64 {
		if now == 0 && !clearsAll {
			return resource.OrNil(int64(wanted))
		}
		return api.Int64(wanted)
	}
	var sent sdk.CacheUsageLimits
	if clearsAll || now.storage.isSet() || wanted.storage.isSet() {
		sent.DataStorage = &sdk.DataStorage{
			Minimum: end(now.storage.minimum, wanted.storage.minimum),
			Maximum: end(now.storage.maximum, wanted.storage.maximum),
			Unit:    aws.String(sdk.DataStorageUnitGb),
		}
	}
	if clearsAll || now.ecpu.isSet() || wanted.ecpu.isSet() {
		sent.ECPUPerSecond = &sdk.ECPUPerSecond{
			Minimum: end(now.ecpu.minimum, wanted.ecpu.minimum),
			Maximum: end(now.ecpu.maximum, wanted.ecpu.maximum),
		}
	}
	return &sent
}

// flattenLimits gives a block only for bounds that exist.
func flattenLimits(live limits) []resource.Values {
	if live == (limits{}) {
		return nil
	}
	flatten := func(b bounds, more ...resource.Field) []resource.Values {
		if !b.isSet() {
			return nil
		}
		return []resource.Values{resource.Block(append(more, minimum.IsOrNull(b.minimum), maximum.IsOrNull(b.maximum))...)}
	}
	return []resource.Values{resource.Block(
		storageLimit.Is(flatten(live.storage, unit.Is(sdk.DataStorageUnitGb))),
		ecpuLimit.Is(flatten(live.ecpu)),
	)}
}
