package reservation_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	reservation = "aws_elasticache_reserved_cache_node.year"
	purchase    = "PurchaseReservedCacheNodesOffering"
)

func offeringConfig(duration, payment string) string {
	return fmt.Sprintf(`data "aws_elasticache_reserved_cache_node_offering" "small" {
		cache_node_type     = "cache.t4g.small"
		duration            = %q
		offering_type       = %q
		product_description = "Redis"
	}
	`, duration, payment)
}

func reservationConfig(duration string, lines ...string) string {
	return offeringConfig(duration, "No Upfront") + `resource "aws_elasticache_reserved_cache_node" "year" {
		reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.small.offering_id
		` + strings.Join(lines, "\n") + "\n}\n"
}

func wantPurchases(t *testing.T, tf *acctest.Terraform, want int) {
	t.Helper()
	tf.Sim.ClearFaults()
	time.Sleep(time.Hour)
	out, err := tf.ElastiCache().DescribeReservedCacheNodes(&sdk.DescribeReservedCacheNodesInput{})
	if err != nil || len(out.ReservedCacheNodes) != want {
		t.Errorf("AWS holds %d reservations, want %d (%v)", len(out.ReservedCacheNodes), want, err)
	}
}

func TestReservationIsBoughtTaggedAndOnlyForgotten(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(reservationConfig("P1Y", `id = "Year"`, "cache_node_count = 3", `tags = { a = "b" }`)).WantWrites(purchase)
		tf.State(reservation).Want("id", "Year").Want("state", "active").Want("duration", "P1Y").Want("cache_node_count", 3).
			Want("cache_node_type", "cache.t4g.small").Want("offering_type", "No Upfront").Want("recurring_charges.0.recurring_charge_frequency", "Hourly")
		tf.Apply(reservationConfig("P1Y", `tags = { a = "c" }`)).WantWrites("AddTagsToResource")
		tf.Destroy(acctest.Warns("cannot be cancelled")).WantWrites()
		tf.Apply(reservationConfig("P1Y", `id = "Year"`), acctest.Fails("terraform import")).WantWrites()
		wantPurchases(t, tf, 1)
	})
}

func TestReservationEditNeverBuysAnotherUnasked(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(reservationConfig("P1Y", `id = ""`))
		tf.Plan(reservationConfig("P3Y"), acctest.Fails("reserved_cache_nodes_offering_id cannot be changed", "second purchase"))
		tf.Plan(reservationConfig("P1Y", "cache_node_count = 2"), acctest.Fails("cache_node_count cannot be changed"))
		tf.Apply(reservationConfig("P1Y", "cache_node_count = unknown(1)"), acctest.Warns("not known yet")).WantWrites()
		tf.Apply(reservationConfig("P3Y", `id = "longer"`), acctest.Replaces(reservation), acctest.Warns("cannot be cancelled")).WantWrites(purchase)
		wantPurchases(t, tf, 2)
	})
}

func TestReservationIsNeverBoughtTwice(t *testing.T) {
	inject := func(faults ...simulator.Fault) func(*acctest.Terraform) {
		return func(tf *acctest.Terraform) {
			for _, fault := range faults {
				tf.Sim.Inject(fault)
			}
		}
	}
	readsFail := simulator.Fault{Action: "DescribeReservedCacheNodes", Nth: 2, Count: simulator.Forever}
	repliesLost := simulator.Fault{Kind: simulator.Drop, Action: purchase, After: true, Count: simulator.Forever}
	payment := []string{"state"}
	everything := []string{
		"arn", "cache_node_count", "cache_node_type", "duration", "fixed_price", "offering_type", "product_description",
		"recurring_charges", "start_time", "state", "usage_price",
	}
	for name, c := range map[string]struct {
		line   string
		hinder func(*acctest.Terraform)
		// learntLater is what the apply could not read.
		learntLater []string
	}{
		"the next read fails":          {"", inject(readsFail), payment},
		"the tags cannot be read":      {"", inject(simulator.Fault{Action: "ListTagsForResource", Count: simulator.Forever}), nil},
		"one reply is lost":            {"", inject(simulator.Fault{Kind: simulator.Drop, Action: purchase, After: true}), nil},
		"every reply is lost":          {"", inject(repliesLost), nil},
		"replies are lost, reads fail": {"", inject(repliesLost, readsFail), everything},
		"the timeout runs out":         {`timeouts { create = "1s" }`, inject(), payment},
		"Ctrl-C":                       {"", func(tf *acctest.Terraform) { time.AfterFunc(time.Second, tf.Interrupt) }, payment},
	} {
		t.Run(name, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				config := reservationConfig("P1Y", c.line)
				c.hinder(tf)
				unsure := acctest.MayWarn("whether the purchase went through", "not known to be active", "could not be read")
				expect := []acctest.Expectation{unsure, acctest.BeforeChecks(func() { wantPurchases(t, tf, 1) })}
				if len(c.learntLater) > 0 {
					expect = append(expect, acctest.Drifts(reservation, c.learntLater[0], c.learntLater[1:]...))
				}
				tf.Apply(config, expect...)
				tf.Apply(config).WantWrites()
				wantPurchases(t, tf, 1)
				tf.State(reservation).Want("state", "active")
			})
		})
	}
}

func TestReservationStoredWithNoIDIsFoundByItsARN(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(reservationConfig("P1Y"))
		bought := tf.State(reservation)
		tf.Store(reservation, 0, fmt.Sprintf(`{"id": null, "region": "us-east-1", "arn": %q}`, bought.String("arn")))
		tf.Apply(reservationConfig("P1Y")).WantEmpty().WantWrites()
		tf.State(reservation).Want("id", bought.String("id"))
		wantPurchases(t, tf, 1)
	})
}

func TestPurchaseThatDidNotHappenFailsAndIsTriedAgain(t *testing.T) {
	for _, kind := range []simulator.FaultKind{simulator.Refusal, simulator.ServerError} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Sim.Inject(simulator.Fault{Kind: kind, Action: purchase, Count: simulator.Forever})
			if tf.Apply(reservationConfig("P1Y"), acctest.Fails(purchase)); tf.Has(reservation) {
				t.Error("state holds a reservation that was not bought")
			}
			wantPurchases(t, tf, 0)
			tf.Apply(reservationConfig("P1Y"))
			wantPurchases(t, tf, 1)
		})
	}
}

func TestOfferingIsFoundByAnySpellingOfItsTerms(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		ids := map[string]bool{}
		for _, duration := range []string{"P3Y", " p3y", "3", "94608000"} {
			tf.Apply(offeringConfig(duration, "all upfront"))
			ids[tf.State("data.aws_elasticache_reserved_cache_node_offering.small").String("offering_id")] = true
		}
		if len(ids) != 1 || ids[""] {
			t.Errorf("found %v", ids)
		}
		tf.Plan(offeringConfig("P6M", "No Upfront"), acctest.Fails("duration", "P1Y"))
		tf.Plan(strings.Replace(offeringConfig("P1Y", "No Upfront"), "t4g.small", "t0.tiny", 1), acctest.Fails("cache.t0.tiny"))
	})
}
