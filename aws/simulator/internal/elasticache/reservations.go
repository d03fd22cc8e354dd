package elasticache

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

const secondsPerYear = 365 * 24 * 60 * 60

type offering struct {
	ID                                              string `xml:"ReservedCacheNodesOfferingId"`
	CacheNodeType, ProductDescription, OfferingType string
	Duration                                        int
	FixedPrice, UsagePrice                          float64
	Hourly                                          float64 `xml:"RecurringCharges>RecurringCharge>RecurringChargeAmount"`
	Frequency                                       string  `xml:"RecurringCharges>RecurringCharge>RecurringChargeFrequency"`
}

// offerings has made-up prices.
var offerings = sync.OnceValue(func() []offering {
	var all []offering
	for _, nodeType := range nodeTypes {
		for _, engine := range []string{memcached, redis, valkey} {
			for _, years := range []int{1, 3} {
				for upfront, payment := range []string{"No Upfront", "Partial Upfront", "All Upfront"} {
					size := nodeSize(nodeType) + 1
					all = append(all, offering{
						ID:                 cloud.UUID(fmt.Sprint(nodeType, engine, years, payment)),
						CacheNodeType:      nodeType,
						ProductDescription: engine,
						OfferingType:       payment,
						Duration:           years * secondsPerYear,
						FixedPrice:         float64(40 * size * years * upfront),
						Hourly:             float64(5*size*(2-upfront)) / 1000,
						Frequency:          "Hourly",
					})
				}
			}
		}
	}
	return all
})

type offeringFilter struct {
	paging
	ReservedCacheNodesOfferingID, CacheNodeType, Duration, ProductDescription, OfferingType string
}

func (s *Service) checkFilter(f *offeringFilter) error {
	durations := []string{"1", "3", "31536000", "94608000"}
	if strings.HasPrefix(f.Duration, "P") && s.region.Holds(doubt.PeriodsAccepted) { // hashicorp/aws sends these
		durations = append(durations, "P1Y", "P3Y")
	}
	return cmp.Or(oneOf("Duration", f.Duration, durations...), oneOf("OfferingType", f.OfferingType,
		"No Upfront", "Partial Upfront", "All Upfront", "Light Utilization", "Medium Utilization", "Heavy Utilization"))
}

func (f *offeringFilter) passes(o offering) bool {
	return matches(f.ReservedCacheNodesOfferingID, o.ID) && matches(f.CacheNodeType, o.CacheNodeType) &&
		matches(f.ProductDescription, o.ProductDescription) && matches(f.OfferingType, o.OfferingType) &&
		(matches(f.Duration, strconv.Itoa(o.Duration)) || strings.Trim(f.Duration, "PY") == strconv.Itoa(o.Duration/secondsPerYear))
}

func findOffering(id string) (offering, error) {
	for _, o := range offerings() {
		if matches(id, o.ID) {
			return o, nil
		}
	}
	return offering{}, api.NotFound("ReservedCacheNodesOfferingNotFound", "Offering %s not found.", id)
}

func (s *Service) describeOfferings(in *offeringFilter) (any, error) {
	_, err := findOffering(in.ReservedCacheNodesOfferingID)
	if err := cmp.Or(err, s.checkFilter(in)); err != nil {
		return nil, err
	}
	passing := slices.DeleteFunc(slices.Clone(offerings()), func(o offering) bool { return !in.passes(o) })
	return pageOf(in.pager(), "ReservedCacheNodesOfferings>ReservedCacheNodesOffering", passing)
}

type reservation struct {
	object
	offering offering
	count    int
	// listed is false just after the purchase, when reads do not find it yet.
	listed bool
}

func (s *Service) purchaseOffering(in *struct {
	tagged
	ReservedCacheNodesOfferingID string `required:"true"`
	ReservedCacheNodeID          string
	CacheNodeCount               *int
},
) (any, error) {
	id, count := cmp.Or(in.ReservedCacheNodeID, fmt.Sprintf("ri-%s-%d", s.now().UTC().Format(time.DateOnly), s.account.serial)), given(in.CacheNodeCount, 1)
	bought, err := findOffering(in.ReservedCacheNodesOfferingID)
	if err := cmp.Or(err, s.reservations.admit(id, in.Tags)); err != nil {
		return nil, err
	}
	if count < 1 {
		return nil, badValue("CacheNodeCount must be at least 1.")
	}
	r := &reservation{object: s.newObject(reservationKind, id, in.Tags), offering: bought, count: count}
	s.reservations.add(r)
	s.region.Clock.After(s.lag(), func() { r.listed = true })
	s.occupy(&r.object, "payment-pending", s.transition(), nil)
	return result("ReservedCacheNode", r.view())
}

func (s *Service) describeReservations(in *struct {
	offeringFilter
	ReservedCacheNodeID string
},
) (any, error) {
	if err := s.checkFilter(&in.offeringFilter); err != nil {
		return nil, err
	}
	const list = "ReservedCacheNodes>ReservedCacheNode"
	page, err := s.reservations.describe(in.ReservedCacheNodeID, in.pager(), list, func(r *reservation) any {
		if !r.listed || !in.passes(r.offering) {
			return nil
		}
		return r.view()
	})
	if r, findErr := s.reservations.find(in.ReservedCacheNodeID); findErr == nil && !r.listed {
		err = reservationKind.missing(r.id)
	}
	if reservationKind.isMissing(err) && s.region.Holds(doubt.ReservationEmptyList) {
		return emptyList(list)
	}
	return page, err
}

func (r *reservation) view() any {
	return struct {
		offering
		Name                             string `xml:"ReservedCacheNodeId"`
		ReservationARN, State, StartTime string
		CacheNodeCount                   int
	}{r.offering, r.id, r.arn, r.status, timestamp(r.created), r.count}
}
