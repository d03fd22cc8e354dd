package cache_test

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const listResizes = "ListAllowedNodeTypeModifications"

var cachesToResize = []string{
	"resource \"aws_elasticache_replication_group\" \"sized\" {\nreplication_group_id = \"sized\"\ndescription = \"Sized\"\nnode_type = %q\n}\n",
	"resource \"aws_elasticache_cluster\" \"sized\" {\ncluster_id = \"sized\"\nengine = \"memcached\"\nnode_type = %q\n}\n",
}

func TestNodeTypeThatIsNotOfferedWarns(t *testing.T) {
	for _, cache := range cachesToResize {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			sized := func(size string) string { return fmt.Sprintf(cache, "cache.t4g."+size) }
			tf.Apply(sized("micro"))
			if made, _ := tf.Plan(sized("micro")).CallsTo(listResizes); made > 0 {
				t.Error("a plan without a resize asked for the node types")
			}
			tf.Sim.Region(acctest.Region).WithholdNodeType("cache.t4g.medium")
			tf.Plan(sized("medium"), acctest.Warns("cache.t4g.medium is not one that AWS offers", "It offers cache.t4g.small."))
			tf.Apply(sized("small"))
			if made, _ := tf.Plan(sized("micro"), acctest.MayWarnOfEdits()).CallsTo(listResizes); made > 0 {
				t.Error("a plan that takes back a queued resize asked for the node types")
			}

			for _, code := range []string{"AccessDenied", "InvalidParameterValue"} {
				tf.Sim.Inject(simulator.Fault{Action: listResizes, Code: code})
				tf.Plan(sized("medium"))
			}
		})
	}
}

func TestCLINodeTypeThatIsNotOfferedWarns(t *testing.T) {
	acctest.NeedCLI(t)
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			w := acctest.NewWorkdirBeside(t, program, simulator.New(simulator.Options{}))
			cache := strings.Replace(cachesToResize[0], "{", "{\nprovider = elasticache", 1)
			w.Write("main.tf", fmt.Sprintf(cache, "cache.t4g.micro"))
			w.Apply()
			w.Write("main.tf", fmt.Sprintf(cache, "cache.t4g.large"))
			if output := w.Plan(); !strings.Contains(output, "cache.t4g.large is not one that AWS offers") {
				t.Error(output)
			}
		})
	}
}
