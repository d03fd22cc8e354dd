// Command terraform-provider-elasticache is the provider that Terraform and
// OpenTofu start. Run by hand, it offers the adopt command.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/adopt"
)

// version is stamped in by the build.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "serve for a debugger, and print how to attach the CLI")
	showVersion := flag.Bool("version", false, "print the version")
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()

	switch {
	case *showVersion:
		fmt.Println("terraform-provider-elasticache", version)
	case flag.Arg(0) == "adopt":
		os.Exit(runAdopt(flag.Args()[1:]))
	case flag.NArg() > 0:
		fmt.Fprintf(os.Stderr, "unknown command %q\n", flag.Arg(0))
		flag.Usage()
		os.Exit(2)
	default:
		if !*debug {
			skipUnreadLogs()
		}
		defer runtime.KeepAlive(ballast())
		plugin.Serve(&plugin.ServeOpts{ProviderAddr: "terraform.local/local/elasticache", Debug: *debug, GRPCProviderFunc: newServer})
	}
}

const usage = `Terraform and OpenTofu start this provider themselves. By hand:

  terraform-provider-elasticache adopt [-h] [-init] [DIR]   switch a stack over from hashicorp/aws

`

func newServer() tfprotov5.ProviderServer {
	return aws.NewServer(aws.Options{Version: version})
}

// skipUnreadLogs saves both processes the work on dozens of trace lines for each
// resource, which the CLI throws away unless a TF_LOG variable is set.
func skipUnreadLogs() {
	if !slices.ContainsFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_LOG") }) {
		os.Setenv("TF_LOG_SDK", "off")
		os.Setenv("TF_LOG_PROVIDER_ELASTICACHE", "off")
	}
}

// ballast is never touched, so it takes no memory, but the collector counts it as live and so runs less often.
// A higher GOGC would allow a multiple of the live heap, which is too much for a large stack.
func ballast() []byte { return make([]byte, 32<<20) }

func runAdopt(args []string) int {
	schema, err := newServer().GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error: reading the provider's schema:", err)
		return 1
	}
	return adopt.Run(schema, args, os.Stdout, os.Stderr)
}
