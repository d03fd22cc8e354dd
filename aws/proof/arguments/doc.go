// Package arguments holds the sweep, which takes every declared argument of every resource type through the same
// trials. The harness checks the promises after each apply, and the declaration says what else to expect.
//
// The sweep needs two valid values for each argument, and fails for one that has none. They come from the files in
// testdata, each of which has a resource named "test" and whatever that needs. One line is a whole test case:
//
//	port = var.other ? 7001 : 7000 # Port
//
// Each variable is a switch that starts as false:
//
//   - var.other moves only the argument that it stands in.
//   - Any other name moves all the arguments that use it, in any resource of the file, as a module's variable does.
//   - var.queue is not swept. It makes a change that waits for the maintenance window, behind which others are tried.
//   - var.later is also switched on by the test of the wire, for a parameter that only an update sends.
//
// The comment names the request parameter that must carry the value, as "# Name" or "# Name=value".
//
// The timeouts block needs no line: its trials take the fields from each type's schema.
//
// A file named *_refused.tf is valid, but AWS takes it from no one any more, so only its request is looked at. One named
// *_once.tf takes in the objects beside it, and is only created and destroyed.
//
// In a file named member_*.tf the resource belongs to an owner. Every argument of its type is set on it, with the
// values that the other files give.
package arguments
