package acctest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/client"
	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/aws/aws-sdk-go/service/sts"

	"terraform-provider-elasticache/aws/simulator"
)

func TestTheAccountOfAnAcceptanceTestIsForeign(t *testing.T) {
	NeedSimulator(t)
	account := openAccount(t)
	identity, err := sts.New(account.session()).GetCallerIdentity(nil)
	if err != nil || *identity.Account == simulator.DefaultAccount || account.Region == Region {
		t.Errorf("signed in to %v in %s: %v", identity, account.Region, err)
	}
	network := account.DefaultNetwork()
	for _, id := range append(network.Subnets[:], network.SecurityGroup) {
		if strings.Contains(id, "-0000000") {
			t.Errorf("the default network holds %s", id)
		}
	}
}

func TestAnAcceptanceTestCannotBuyAReservation(t *testing.T) {
	NeedSimulator(t)
	account := openAccount(t)
	api := account.ElastiCache()
	purchase, _ := api.PurchaseReservedCacheNodesOfferingRequest(&elasticache.PurchaseReservedCacheNodesOfferingInput{
		ReservedCacheNodesOfferingId: new("any"),
	})
	purchase.Retryer = client.NoOpRetryer{}
	if failure, ok := errors.AsType[awserr.Error](purchase.Send()); !ok || !errors.Is(failure.OrigErr(), errIrreversible) {
		t.Errorf("the purchase ended with %v", failure)
	}
	_, _ = api.DeleteUser(&elasticache.DeleteUserInput{UserId: new("nobody")})
	if writes := account.TakeWrites(); !slices.Equal(writes, []string{"DeleteUser"}) {
		t.Errorf("sent %v", writes)
	}
}
