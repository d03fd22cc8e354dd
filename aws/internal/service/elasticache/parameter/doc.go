// Package parameter holds parameter groups, which are the engine settings of caches.
//
// values.go has the rules about the values in a group, and calls.go plans the calls that change
// them. Neither talks to AWS.
package parameter
