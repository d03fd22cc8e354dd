// Command terraform-provider-elasticache is the provider that Terraform and
// OpenTofu start.
package main

import (
	"flag"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"terraform-provider-elasticache/aws"
)

// version is stamped in by the build.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "serve for a debugger, and print how to attach the CLI")
	flag.Parse()
	plugin.Serve(&plugin.ServeOpts{
		ProviderAddr:     "terraform.local/local/elasticache",
		Debug:            *debug,
		GRPCProviderFunc: func() tfprotov5.ProviderServer { return aws.NewServer(aws.Options{Version: version}) },
	})
}
