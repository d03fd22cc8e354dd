// Package interop tests this provider against hashicorp/aws, which it treats as a black box.
//
// The tests named TestInterop need the build tag interop, and run the real releases, the AWS CLI and moto; `make
// interop` installs those. INTEROP_VERSIONS lists the releases to run, and defaults to all four.
//
// The other tests are part of `make test`. They run in process, on what the real releases left in testdata/recorded.
// After a change to testdata/caches, record that again with:
//
//	go test -tags interop -timeout 30m -parallel 16 ./aws/interop -run 'TestInterop(Caches|Schema)' -record
//
// The files named request_* compare the two providers' write requests; testdata/requests/README.md describes that.
package interop
