package interop

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// TestValuesMatchHashicorpAWS takes one stack through each moment, and compares its values with the recorded ones. The
// two must differ in exactly the attributes that the switching guide lists.
func TestValuesMatchHashicorpAWS(t *testing.T) {
	c := comparer{parseListing(string(readFile(t, newest.recorded("schema.txt"))))}
	there := parseSightings(t, string(readFile(t, newest.recorded("values.txt"))))
	here := ourSightings(t).normalised(t)

	listed := listedDifferences(t)
	unseen := maps.Clone(listed)
	var report strings.Builder
	for _, m := range moments {
		for _, address := range slices.Sorted(maps.Keys(there[m])) {
			for _, d := range c.compareInstance(address, here[m][address], there[m][address]) {
				delete(unseen, d.attribute)
				line := fmt.Sprintf("after %s, %s: %s", m, address, d)
				fmt.Fprintln(&report, line)
				if !listed[d.attribute] {
					t.Error(line)
				}
			}
		}
	}
	for attribute := range unseen {
		t.Errorf("the guide lists %s as different, but it is the same", attribute)
	}
	// This keeps a listed attribute from differing in a new way.
	wantRecorded(t, newest.recorded("values-that-differ.txt"), report.String())
}

func TestValuesCoverEverySharedType(t *testing.T) {
	recorded := parseSightings(t, string(readFile(t, newest.recorded("values.txt"))))
	for path := range parseListing(string(readFile(t, newest.recorded("schema.txt")))) {
		kind, name, _ := strings.Cut(path, " ")
		if strings.Contains(name, ".") {
			continue // an attribute
		}
		for _, m := range moments {
			seen := typesIn(maps.Keys(recorded[m]))
			lacksResource := kind == "resource" && !seen[name]
			lacksDataSource := kind == "data" && m != afterImport && !seen["data."+name]
			if lacksResource || lacksDataSource {
				t.Errorf("no %s is compared after %s", path, m)
			}
		}
	}
}

func ourSightings(t *testing.T) sightings {
	config := providerBlocks("") + valuesConfig(t)
	seen := sightings{}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		created := tf.Apply(config, acctest.MayWarnOfEdits(), acctest.Drifts(openUserGroup, "user_ids"))
		addresses := slices.Collect(maps.Keys(created.Changes))
		seen[afterCreate] = valuesInState(t, tf, addresses)
		tf.Refresh()
		seen[afterRefresh] = valuesInState(t, tf, addresses)

		importer := acctest.New(t, tf.Sim)
		for address, id := range importIDs(t, seen[afterRefresh]) {
			importer.Import(config, address, id)
		}
		seen[afterImport] = valuesInState(t, importer, importer.Addresses())
	})
	return seen
}

func valuesInState(t *testing.T, tf *acctest.Terraform, addresses []string) stackValues {
	values := stackValues{}
	for _, address := range addresses {
		values[address] = attributesOf(t, tf.State(address).At(""))
	}
	return values
}

var listedAttribute = regexp.MustCompile("`((?:data\\.)?aws_\\w+\\.[\\w.]+)`")

// listedDifferences returns the attributes, as TYPE.NAME or data.TYPE.NAME, in the guide's table of values.
func listedDifferences(t *testing.T) map[string]bool {
	guide := string(readFile(t, filepath.Join(acctest.Root(), "website", "docs", "guides", "switching.html.markdown")))
	_, section, _ := strings.Cut(guide, "### Values\n")
	section, _, _ = strings.Cut(section, "\n#")
	listed := map[string]bool{}
	for row := range strings.Lines(section) {
		cells := strings.Split(strings.Trim(row, "| \n"), " | ")
		for _, match := range listedAttribute.FindAllStringSubmatch(cells[0], -1) {
			if hasReason := len(cells) == 4; listed[match[1]] || !hasReason {
				t.Errorf("the guide must list %s once, with both values and the reason", match[1])
			}
			listed[match[1]] = true
		}
	}
	return listed
}

// A comparer goes by the schemas of hashicorp/aws, and so passes over what only this provider has.
type comparer struct{ schemas listing }

type mismatch struct {
	// attribute is a type and a path without indexes, as in data.aws_elasticache_cluster.cache_nodes.port.
	attribute   string
	here, there any
}

func (m mismatch) String() string {
	return fmt.Sprintf("%s is %s here, and %s in hashicorp/aws", m.attribute, jsonText(m.here), jsonText(m.there))
}

func (c comparer) compareInstance(address string, here, there map[string]any) []mismatch {
	isDataSource := strings.HasPrefix(address, "data.")
	return c.compare(typeOf(address), isDataSource, here, there)
}

func (c comparer) entry(attribute string) entry {
	if name, isDataSource := strings.CutPrefix(attribute, "data."); isDataSource {
		return c.schemas["data "+name]
	}
	return c.schemas["resource "+attribute]
}

// compare tells null, "", 0, false, [] and {} apart where it is exact: in a data source, and in and below a computed
// attribute. Elsewhere the value is the user's own, and only its meaning counts.
func (c comparer) compare(attribute string, exact bool, here, there any) (found []mismatch) {
	entry := c.entry(attribute)
	exact = exact || entry.is("C")
	ourFields, theirFields, areObjects := bothOf[map[string]any](here, there)
	ourItems, theirItems, areLists := bothOf[[]any](here, there)
	switch {
	case areObjects && !strings.HasPrefix(entry.shape, "[map"):
		for _, name := range slices.Sorted(maps.Keys(theirFields)) {
			found = append(found, c.compare(attribute+"."+name, exact, ourFields[name], theirFields[name])...)
		}
	case areLists && len(ourItems) == len(theirItems):
		for i := range theirItems {
			found = append(found, c.compare(attribute, exact, ourItems[i], theirItems[i])...)
		}
	case reflect.DeepEqual(here, there):
	case exact || canonical(here) != canonical(there):
		found = append(found, mismatch{attribute, here, there})
	}
	return found
}

func bothOf[T any](a, b any) (first, second T, ok bool) {
	first, firstIs := a.(T)
	second, secondIs := b.(T)
	return first, second, firstIs && secondIs
}
