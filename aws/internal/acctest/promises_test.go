package acctest_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const subnetGroup = "aws_elasticache_subnet_group.test"

func subnetGroupConfig(name, description string) string {
	return fmt.Sprintf(`
resource "aws_elasticache_subnet_group" "test" {
  name        = %q
  description = %s
  subnet_ids  = ["subnet-0000000b", "subnet-0000000a"]
  tags        = { "a.b" = "c" }
}
output "vpc" { value = aws_elasticache_subnet_group.test.vpc_id }`, name, description)
}

func TestALifeCycle(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		created := tf.Apply(subnetGroupConfig("one", `"first"`)).WantAction(subnetGroup, acctest.Create).WantWrites("CreateCacheSubnetGroup")
		created.Planned("output.vpc").Want("", acctest.Unknown)
		tf.State("output.vpc").Want("", "vpc-00000000")
		tf.State(subnetGroup).Want("subnet_ids", []string{"subnet-0000000a", "subnet-0000000b"}).Want("tags.a.b", "c").Want("tags.absent", nil)

		tf.Apply(subnetGroupConfig("one", `unknown("second")`)).Planned(subnetGroup).Want("description", acctest.Unknown).Want("arn", acctest.Known)
		tf.Apply(subnetGroupConfig("two", `"second"`), acctest.Replaces(subnetGroup))

		tf.Forget(subnetGroup)
		tf.Apply(subnetGroupConfig("two", `"second"`), acctest.Fails("terraform import"))
		tf.Import(subnetGroupConfig("two", `"second"`), subnetGroup, "two")
		tf.Plan(subnetGroupConfig("two", `"second"`)).WantEmpty()
		tf.Destroy().WantWrites("DeleteCacheSubnetGroup")
	})
}

// complaints collects what would have failed a test.
type complaints struct{ strings.Builder }

func (*complaints) Helper()                             {}
func (c *complaints) Errorf(format string, args ...any) { fmt.Fprintf(c, format, args...) }
func (c *complaints) Fatalf(format string, args ...any) { c.Errorf(format, args...) }

// liar changes the description in each reply, once so many have told the truth.
type liar struct {
	next   http.RoundTripper
	truths atomic.Int64
}

func (l *liar) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	if bytes.Contains(body, []byte("DescribeCacheSubnetGroupsResult")) && l.truths.Add(-1) < 0 {
		body = bytes.ReplaceAll(body, []byte("first"), []byte("false"))
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, err
}

func TestBrokenPromisesFailTheTest(t *testing.T) {
	for truths, want := range []string{"inconsistent result after apply", "plan -refresh-only is not empty", "import is not complete"} {
		t.Run(want, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				var got complaints
				tf = acctest.New(&got, tf.Sim)
				lies := &liar{next: tf.Transport}
				lies.truths.Store(int64(truths))
				tf.Transport = lies
				tf.Apply(subnetGroupConfig("one", `"first"`))
				if !strings.Contains(got.String(), want) {
					t.Errorf("got %q", got.String())
				}
			})
		})
	}
}

func TestAnUnexpectedReplacementFailsTheTest(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		var got complaints
		tf = acctest.New(&got, tf.Sim)
		tf.Apply(subnetGroupConfig("one", `"first"`))
		tf.Plan(subnetGroupConfig("two", `"first"`))
		for _, want := range []string{"does not expect this: replace", "a warning that the test does not expect"} {
			if !strings.Contains(got.String(), want) {
				t.Errorf("want %q in %q", want, got.String())
			}
		}
	})
}

func TestAccDriftAfterAnApplyFailsTheStep(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		// With the argument ignored, only a refresh-only plan shows the change.
		config := strings.Replace(subnetGroupConfig(cli.Name, `"first"`), "  tags", "  lifecycle { ignore_changes = [description] }\n  tags", 1)
		subnets := cli.DefaultNetwork().Subnets
		return []resource.TestStep{{
			Config: strings.NewReplacer("subnet-0000000a", subnets[0], "subnet-0000000b", subnets[1]).Replace(config),
			Check: func(*terraform.State) error {
				api, outside := cli.ElastiCache(), "changed outside"
				_, err := api.ModifyCacheSubnetGroup(&elasticache.ModifyCacheSubnetGroupInput{
					CacheSubnetGroupName: &cli.Name, CacheSubnetGroupDescription: &outside,
				})
				if err != nil {
					return err
				}
				cli.Await("the change to show", func() error {
					out, err := api.DescribeCacheSubnetGroups(&elasticache.DescribeCacheSubnetGroupsInput{CacheSubnetGroupName: &cli.Name})
					if err == nil && *out.CacheSubnetGroups[0].CacheSubnetGroupDescription != outside {
						return acctest.ErrNotYet
					}
					return err
				})
				return nil
			},
			ExpectError: regexp.MustCompile("plan -refresh-only is not empty"),
		}}
	})
}
