// Package parameter holds parameter groups, which are the engine settings of caches.
//
// values.go has the rules about the values in a group, and calls.go plans the calls that change
// them. Neither talks to AWS. check.go holds a plan to the catalogue of the family, and fit.go tells which caches
// a group is for.
package parameter
