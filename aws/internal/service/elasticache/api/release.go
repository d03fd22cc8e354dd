package api

import (
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// CheckVersion is the Check of an engine_version.
func CheckVersion(text string) error {
	_, err := engine.Parse(text)
	return err
}

// StandardVersion is the Standard of an engine_version.
func StandardVersion(text string) string { return engine.Lenient(text).String() }

// KeepNewerRelease is for an object that runs a release from which AWS has no way back to the
// configured one. Unless the arguments were edited it keeps them, since going back would cost the
// data, and reports true. A minor upgrade that AWS made by itself is not worth a warning.
func KeepNewerRelease(p *resource.Plan, running, wanted engine.Release, arguments ...resource.Argument) bool {
	if running.CanBecome(wanted) {
		return false
	}
	warning := ""
	mayBeEdit := func(a resource.Argument) bool { return p.Configured(a) && !p.Remembers(a) }
	if running.Family() != wanted.Family() || slices.ContainsFunc(arguments, mayBeEdit) {
		warning = fmt.Sprintf("It runs %s, and cannot go back to the configured %s in place, so it is left as it is. Update %s, or use -replace.",
			running, wanted, sentence.List(resource.Arguments(arguments).Names()))
	}
	return p.KeepUnlessEdited(warning, arguments...)
}

// DeferRelease is for a plan in which the engine or the version is not known yet. KeepNewerRelease may
// keep the other in the final plan, so a change to that one is not known either.
func DeferRelease(p *resource.Plan, arguments ...resource.Argument) {
	p.MarkUnknown(resource.Arguments(arguments).Where(func(s resource.Spec) bool { return p.Changes(s) })...)
}
