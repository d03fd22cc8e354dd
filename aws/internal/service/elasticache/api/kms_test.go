package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/service/kms"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	firstKey    = "11111111-2222-3333-4444-555555555555"
	firstKeyARN = "arn:aws:kms:us-east-1:123456789012:key/" + firstKey
	secondKey   = "99999999-2222-3333-4444-555555555555"
)

// keyed is an object that was made with the key alias/first.
type keyed struct {
	*acctest.Terraform
	t        *testing.T
	address  string
	template string
}

func (k keyed) with(key string) string {
	return strings.Replace(k.template, "KEY", fmt.Sprintf("kms_key_id = %q", key), 1)
}

func (k keyed) point(alias, key string) {
	k.t.Helper()
	_, err := kms.New(k.Session(acctest.Region)).UpdateAlias(&kms.UpdateAliasInput{AliasName: &alias, TargetKeyId: &key})
	acctest.MustSucceed(k.t, err)
}

// onEachKeyedType runs a test on each type that has a key, for each form in which AWS may show it.
func onEachKeyedType(t *testing.T, test func(t *testing.T, k keyed)) {
	t.Parallel()
	for address, template := range map[string]string{
		"aws_elasticache_replication_group.test": acctest.SmallGroup("test", "at_rest_encryption_enabled = true", "KEY"),
		"aws_elasticache_serverless_cache.test":  acctest.ServerlessCache("valkey", "KEY"),
		"aws_elasticache_snapshot.test": acctest.SmallGroup("source") +
			acctest.Snapshot("replication_group_id = aws_elasticache_replication_group.source.id", "KEY"),
		"aws_elasticache_serverless_cache_snapshot.test": acctest.ServerlessCache("valkey") +
			acctest.ServerlessSnapshot("aws_elasticache_serverless_cache.test.id", "KEY"),
	} {
		for _, form := range []*doubt.Reading{doubt.KeyAsARN, doubt.KeyAsSent} {
			t.Run(fmt.Sprint(address, " ", form), func(t *testing.T) {
				options := simulator.Options{Transition: acctest.Transition, Readings: doubt.Readings{form}}
				acctest.RunWith(t, options, func(t *testing.T, tf *acctest.Terraform) {
					k := keyed{tf, t, address, template}
					k.point("alias/first", firstKey)
					tf.Apply(k.with("alias/first"))
					test(t, k)
				})
			})
		}
	}
}

func TestAnotherNameOfTheSameKeyPlansNothing(t *testing.T) {
	onEachKeyedType(t, func(_ *testing.T, k keyed) {
		k.point("alias/twin", firstKey)
		for _, same := range []string{"alias/twin", "arn:aws:kms:us-east-1:123456789012:alias/twin", firstKey, firstKeyARN, ""} {
			k.Plan(k.with(same)).WantEmpty()
		}
	})
}

func TestAliasOfAnotherKeyReplaces(t *testing.T) {
	onEachKeyedType(t, func(_ *testing.T, k keyed) {
		if strings.Contains(k.address, "snapshot") { // a new one would hold other data
			k.Plan(k.with("alias/second"), acctest.Warns("so it stays as it is")).WantEmpty()
			return
		}
		k.Plan(k.with(secondKey), acctest.Replaces(k.address))
		k.Apply(k.with("alias/second"), acctest.Replaces(k.address), acctest.Warns("kms_key_id", "data is lost"))
	})
}

func TestAliasThatKMSDoesNotResolveIsLeftWithAWarning(t *testing.T) {
	onEachKeyedType(t, func(_ *testing.T, k keyed) {
		for _, fault := range []simulator.Fault{{Code: "AccessDeniedException"}, {Kind: simulator.ServerError}} {
			fault.Action, fault.Count = "DescribeKey", simulator.Forever
			k.Sim.Inject(fault)
			k.Plan(k.with("alias/second"), acctest.Warns("kms_key_id is left as it is", "kms:DescribeKey")).WantEmpty()
			k.Sim.ClearFaults()
		}
	})
}

func TestUneditedAliasCallsNoKMSWhereverItPoints(t *testing.T) {
	onEachKeyedType(t, func(t *testing.T, k keyed) {
		k.point("alias/first", secondKey)
		calls := k.Plan(k.with("alias/first")).WantEmpty().Calls
		if slices.ContainsFunc(calls, func(call simulator.Call) bool { return call.Service == "kms" }) {
			t.Error("the plan called KMS")
		}
	})
}

func TestAliasOfAnotherKeyOnlyWarnsAfterAnImport(t *testing.T) {
	onEachKeyedType(t, func(_ *testing.T, k keyed) {
		id := k.State(k.address).String("id")
		k.Forget(k.address)
		k.Import(k.with("alias/second"), k.address, id)
		k.Plan(k.with("alias/second"), acctest.Warns("is not the key in use", "-replace")).WantEmpty()
	})
}
