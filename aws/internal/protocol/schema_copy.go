package protocol

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/mitchellh/copystructure"
)

// The SDK copies a type's whole schema by reflection for each resource that it
// plans, which is two fifths of a plan's work. Only ResourceDiff.ForceNew writes
// to the copy. Resources call Replace instead, and the linter holds them to it,
// so the copies can share their attributes.
func init() {
	copystructure.ShallowCopiers[reflect.TypeFor[*schema.Schema]()] = struct{}{}
}
