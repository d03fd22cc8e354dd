package elasticache

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

type limit struct {
	Maximum, Minimum int `xml:",omitempty"`
}

type storageLimit struct {
	limit
	Unit string `required:"true"`
}

type limitsInput struct {
	DataStorage   *storageLimit
	ECPUPerSecond *limit
}

func (l limit) check(name string, least, most int) error {
	for _, n := range []int{l.Minimum, l.Maximum} {
		outside := n < least || n > most
		if n != 0 && outside {
			return badValue("%s limits must be between %d and %d.", name, least, most)
		}
	}
	if l.Maximum != 0 && l.Minimum > l.Maximum {
		return badValue("The minimum of %s cannot exceed its maximum.", name)
	}
	return nil
}

// editLimits applies the limits of a request, which may be nil, to the settings.
func (s *Service) editLimits(next *serverlessSettings, in *limitsInput) error {
	if in == nil {
		return nil
	}
	omitsStorage := in.DataStorage == nil && !isZero(next.storage)
	omitsECPU := in.ECPUPerSecond == nil && !isZero(next.ecpu)
	omitsOne := omitsStorage || omitsECPU
	if omitsOne && !isZero(*in) && s.region.Holds(doubt.OtherLimitCleared) {
		next.storage, next.ecpu = limit{}, limit{}
	}
	storage := given(in.DataStorage, storageLimit{next.storage, "GB"})
	next.storage, next.ecpu = storage.limit, given(in.ECPUPerSecond, next.ecpu)
	mostStorage := 5000
	if asked := max(storage.Minimum, storage.Maximum); asked > mostStorage && s.region.Holds(doubt.LimitsAbsent) {
		mostStorage = asked
	}
	return cmp.Or(
		oneOf("Unit", storage.Unit, "GB"),
		next.storage.check("DataStorage", 1, mostStorage),
		next.ecpu.check("ECPUPerSecond", 1000, 15_000_000),
	)
}

func (s *Service) limitsView(c *serverlessCache) elements {
	var limits elements
	zeros := elements{{"Maximum", 0}, {"Minimum", 0}}
	switch {
	case !isZero(c.storage):
		limits = append(limits, element{"DataStorage", storageLimit{c.storage, "GB"}})
	case c.hadStorageLimit && s.region.Holds(doubt.ClearedLimitZero):
		limits = append(limits, element{"DataStorage", slices.Concat(zeros, elements{{"Unit", "GB"}})})
	}
	switch {
	case !isZero(c.ecpu):
		limits = append(limits, element{"ECPUPerSecond", c.ecpu})
	case c.hadECPULimit && s.region.Holds(doubt.ClearedLimitZero):
		limits = append(limits, element{"ECPUPerSecond", zeros})
	}
	return limits
}
