// Package resource turns declarations into resources. A type declares each of its arguments once,
// and adds its calls to AWS and whatever plan rules are its own. The rest follows here, the same
// way for every type.
//
// Read it in this order:
//
//   - argument.go: what a declaration can say. setting.go adds how a plain one is read and sent.
//   - type.go: what a type brings.
//   - change.go: the questions that can be asked about a plan or an apply.
//   - plan.go and plan_arguments.go: how a plan is worked out.
//   - operations.go, destroy.go and data.go: create, refresh, update and delete, and what ends up in state.
//   - replacement.go and succession.go: how a replacement is recognised, and checked before it deletes.
package resource
