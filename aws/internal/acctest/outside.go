package acctest

import "time"

// SettleOutside takes the result of a call made outside Terraform, which must succeed, and lets the change finish.
func (tf *Terraform) SettleOutside(_ any, err error) {
	tf.t.Helper()
	MustSucceed(tf.t, err)
	time.Sleep(3 * Transition)
}
