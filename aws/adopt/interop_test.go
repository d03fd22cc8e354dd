//go:build interop

package adopt_test

import (
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestInteropAdopt(t *testing.T) {
	acctest.NeedSimulator(t)
	onBothCLIs(t, acctest.Program(t, "terraform-provider-aws-6.46.0"), roundTrip)
}
