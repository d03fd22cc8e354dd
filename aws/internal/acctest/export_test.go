package acctest

import "github.com/hashicorp/terraform-plugin-go/tfprotov5"

// WrapProvider lets the harness's own tests give it a provider with a fault.
func (tf *Terraform) WrapProvider(wrap func(tfprotov5.ProviderServer) tfprotov5.ProviderServer) {
	start := tf.core.NewProvider
	tf.core.NewProvider = func() tfprotov5.ProviderServer { return wrap(start()) }
}
