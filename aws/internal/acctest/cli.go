package acctest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	pluginacctest "github.com/hashicorp/terraform-plugin-testing/helper/acctest"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfversion"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/simulator"
)

const cliTransition = 50 * time.Millisecond

// CLI is one run of an acceptance test, on one of the two programs.
type CLI struct {
	T *testing.T
	// Program is "terraform" or "tofu".
	Program string
	// Name is a unique name for the objects that the test makes, by which the sweeper knows them.
	Name string

	sim *simulator.Simulator
	// transport is nil on real AWS.
	transport http.RoundTripper
}

// RunCLI runs steps on Terraform and on OpenTofu, in parallel, each with a simulator of its own on loopback. The
// provider's local name is aws, and it needs no provider block. After each apply, `plan` and `plan -refresh-only`
// must be empty; after the last step everything is destroyed, and must be gone.
func RunCLI(t *testing.T, steps func(cli *CLI) []resource.TestStep) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that run a CLI")
	}
	t.Parallel()
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			cli := &CLI{T: t, Program: program, Name: NamePrefix + pluginacctest.RandString(8)}
			if address := os.Getenv("TEST_SERVER"); address != "" {
				cli.transport = toServer{address, http.DefaultTransport}
			} else if !RealAWS() {
				cli.startSimulator()
			}
			cli.run(steps(cli))
		})
	}
}

// Sim returns the simulator. On real AWS it skips the test, so call it before returning the steps.
func (cli *CLI) Sim() *simulator.Simulator {
	NeedSimulator(cli.T)
	return cli.sim
}

// ElastiCache returns a client for looking and making changes outside Terraform.
func (cli *CLI) ElastiCache() *elasticache.ElastiCache {
	return elasticache.New(newSession(os.Getenv("AWS_REGION"), cli.transport))
}

func (cli *CLI) startSimulator() {
	cli.sim = simulator.New(simulator.Options{Transition: cliTransition})
	server := httptest.NewServer(cli.sim)
	cli.T.Cleanup(server.Close)
	cli.transport = toServer{server.Listener.Addr().String(), server.Client().Transport}
}

// toServer sends every request to one server, whatever endpoint a configuration names.
type toServer struct {
	address   string
	transport http.RoundTripper
}

func (s toServer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme, request.URL.Host = "http", s.address
	return s.transport.RoundTrip(request)
}

// programChoice guards the variable through which terraform-plugin-testing takes its program. It reads the variable
// after PreCheck and before the version checks, so only that stretch of each test runs alone.
var programChoice sync.Mutex

type versionCheckFunc func()

func (f versionCheckFunc) CheckTerraformVersion(context.Context, tfversion.CheckTerraformVersionRequest, *tfversion.CheckTerraformVersionResponse) {
	f()
}

func (cli *CLI) run(steps []resource.TestStep) {
	path := Program(cli.T, cli.Program)
	for i := range steps {
		if step := &steps[i]; step.Config != "" && !step.ImportState && !step.ExpectNonEmptyPlan {
			step.ConfigPlanChecks.PostApplyPostRefresh = append(step.ConfigPlanChecks.PostApplyPostRefresh, noDrift{})
		}
	}
	release := func() {}
	defer func() { release() }()
	resource.UnitTest(cli.T, resource.TestCase{
		PreCheck: func() {
			programChoice.Lock()
			release = sync.OnceFunc(programChoice.Unlock)
			os.Setenv("TF_ACC_TERRAFORM_PATH", path)
		},
		TerraformVersionChecks: []tfversion.TerraformVersionCheck{versionCheckFunc(func() { release() })},
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"aws": func() (tfprotov5.ProviderServer, error) { return newServer(cli.transport), nil },
		},
		CheckDestroy: cli.checkGone,
		Steps:        steps,
	})
}

// noDrift fails when `plan -refresh-only` would not be empty. The JSON form of any plan lists all that its refresh found.
type noDrift struct{}

func (noDrift) CheckPlan(_ context.Context, request plancheck.CheckPlanRequest, response *plancheck.CheckPlanResponse) {
	for _, drift := range request.Plan.ResourceDrift {
		after, _ := drift.Change.After.(map[string]any)
		if datastore, _ := after[datastoreKey].(string); drift.Type == memberType && datastore != "" {
			continue // as excuseMembers
		}
		if drift.Type == securityGroupType && reflect.DeepEqual(withoutRuleLists(drift.Change.Before), withoutRuleLists(after)) {
			continue
		}
		response.Error = errors.Join(response.Error,
			fmt.Errorf("plan -refresh-only is not empty: %s\nin state: %v\nin AWS:   %v", drift.Address, drift.Change.Before, drift.Change.After))
	}
}

// checkGone tries to import each object that was in state before the destroy.
func (cli *CLI) checkGone(before *terraform.State) error {
	var errs []error
	for address, stored := range before.RootModule().Resources {
		attributes := stored.Primary.Attributes
		if strings.HasPrefix(address, "data.") || !strings.HasPrefix(stored.Type, "aws_") || outlivesDestroy(stored.Type, attributes["skip_destroy"] == "true") {
			continue
		}
		tf := newCore(cli.T, func() tfprotov5.ProviderServer { return newServer(cli.transport) })
		source := fmt.Sprintf(`resource %q "gone" {}`, stored.Type)
		diagnostics := tf.Import(cli.T.Context(), source, map[string]string{stored.Type + ".gone": importID(ImportIDOf(stored), attributes["region"])})
		// An importer that reads the object reports its absence itself.
		if !diagnostics.Contain(core.ErrNoSuchObject.Error()) && !diagnostics.Contain(fmt.Sprintf("%q not found in", stored.Primary.ID)) {
			errs = append(errs, fmt.Errorf("%s is not known to be gone\n%s", address, diagnostics))
		}
	}
	return errors.Join(errs...)
}

// Program returns the path of a program that scripts/tool knows, or the one that a variable such as TEST_TOFU or
// TEST_VALKEY_SERVER names. It fails the test if that is missing and cannot be installed.
func Program(t *testing.T, name string) string {
	t.Helper()
	if path := os.Getenv("TEST_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))); path != "" {
		return path
	}
	command := exec.Command(filepath.Join(Root(), "scripts", "tool"), name)
	command.Stderr = os.Stderr
	path, err := command.Output()
	if err != nil {
		t.Fatalf("finding %s: %v", name, err)
	}
	return strings.TrimSpace(string(path))
}

// Root returns the top folder of the checkout.
func Root() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..", "..")
}
