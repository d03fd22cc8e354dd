package adopt

import (
	"fmt"
	"strings"
	"testing"
)

// publicSizedModule has about the size of a popular ElastiCache module: 35 KB, most of it variables.
func publicSizedModule(id int) tree {
	var variables, arguments, outputs strings.Builder
	for i := range 90 {
		fmt.Fprintf(&variables, "variable \"v%d\" {\n  description = %q\n  type        = map(string)\n  default     = null\n}\n\n",
			i, strings.Repeat("What this input of the module is for. ", 4))
	}
	for i := range 35 {
		fmt.Fprintf(&arguments, "  argument_%d = var.create ? try(var.v%[1]d, null) : null\n", i)
		fmt.Fprintf(&outputs, "output \"o%d\" {\n  description = \"An attribute\"\n  value       = try(aws_elasticache_cluster.a[0].o%[1]d, null)\n}\n\n", i)
	}
	var main strings.Builder
	for _, name := range []string{"a", "b", "c"} {
		main.WriteString(blockText("resource", arguments.String(), "aws_elasticache_cluster", name))
		main.WriteString(blockText("resource", arguments.String(), "aws_cloudwatch_metric_alarm", name))
	}
	distinct := fmt.Sprintf("# Module %d\n", id)
	return tree{
		"main.tf": distinct + main.String(), "variables.tf": distinct + variables.String(), "outputs.tf": distinct + outputs.String(),
		"versions.tf": distinct + requiring(`aws = { source = "hashicorp/aws", version = ">= 5.93" }`),
	}
}

func BenchmarkAdopt200Modules(b *testing.B) {
	for name, place := range map[string]struct{ source, dir string }{
		"installed": {"example/cache%d/aws", ".terraform/modules/m%d"},
		"local":     {"./m%d", "m%d"},
	} {
		b.Run(name, func(b *testing.B) {
			dir, root := b.TempDir(), east+west
			var records []string
			for i := range 200 {
				publicSizedModule(i).writeTo(b, dir+"/"+fmt.Sprintf(place.dir, i))
				records = append(records, fmt.Sprintf(`{"Key": "m%d", "Dir": "`+place.dir+`"}`, i, i))
				root += fmt.Sprintf("module \"m%d\" {\n  source = \""+place.source+"\"\n  providers = { aws = aws.west }\n}\n", i, i)
			}
			tree{"main.tf": root, ".terraform/modules/modules.json": `{"Modules": [` + strings.Join(records, ",") + `]}`}.writeTo(b, dir)

			for b.Loop() {
				run(b, exitOK, dir)
				b.StopTimer()
				run(b, exitOK, "-undo", dir)
				b.StartTimer()
			}
		})
	}
}
