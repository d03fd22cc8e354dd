// Package interop tests this provider against hashicorp/aws, which it treats as a black box.
//
// The tests named TestInterop need the build tag interop, and run the real releases, the AWS CLI and moto; `make
// interop` installs those. INTEROP_VERSIONS lists the releases to run, and defaults to all four.
//
// The other tests are part of `make test`. They run on what the real releases left in testdata/recorded. After a
// change to testdata/caches, network or values, record that again with:
//
//	go test -tags interop -timeout 30m -parallel 16 ./aws/interop -run 'TestInterop(Caches|Schema|Values)' -record
//	go test ./aws/interop -run TestValuesMatch -record
//
// The files named request_* compare the two providers' write requests; testdata/requests/README.md describes that.
// Those named values_* compare their values; the switching guide lists each difference, with its reason.
//
// The files named own_* hold today's provider to the state and the adopt files of its own releases, in testdata/own.
// A recording never changes. For a new release, add it to ownReleases, add its new types to testdata/own/stack, and run:
//
//	go test -tags interop ./aws/interop -run TestRecordOwnRelease -record-own VERSION
package interop
