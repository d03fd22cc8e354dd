package access_test

import (
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestNoPasswordRequiredBesideUnchangedPasswordsIsRefused(t *testing.T) {
	t.Parallel()
	const allButTheEnd = `resource "aws_elasticache_user" "test" {
		user_id       = "test"
		user_name     = "test"
		engine        = "redis"
		access_string = "on ~* +@all"
		passwords     = ["simulated-password-0001"]
	`
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(allButTheEnd + "}")
		tf.Plan(allButTheEnd+"no_password_required = true\n}", acctest.Fails("no_password_required cannot be true"))
	})
}
