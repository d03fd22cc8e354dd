package acctest

import (
	"regexp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

// replacementSummary starts the warning that a replacement must come with.
const replacementSummary = "This plan replaces"

// destroySummary starts the one about what goes with a cache.
const destroySummary = "This plan destroys"

// checkWarnings fails for each sentence that the test does not expect, and that explains no planned impact.
func (tf *Terraform) checkWarnings(command string, result *Result, e expectations) {
	tf.t.Helper()
	tf.wantFragments(result.Warnings, e.warnings)
	tf.checkImpactsExplained(result)
	named := slices.Concat(e.warnings, e.possibleWarnings)
	var unexpected []string
	for _, warning := range result.Warnings {
		// The plan of the new object comes after that warning, and may refuse it.
		isRefused := slices.ContainsFunc(result.Errors, func(d core.Diagnostic) bool { return d.Address == warning.Address })
		mayBeReplaced := e.allowsReplacing(warning.Address) || isRefused || result.wasTainted[warning.Address]
		if mayBeReplaced && strings.HasPrefix(warning.Text, replacementSummary) {
			continue
		}
		if result.Changes[warning.Address].Action == Delete && strings.HasPrefix(warning.Text, destroySummary) {
			continue
		}
		for _, sentence := range warning.Sentences() {
			isExplained := e.mayWarnOfEdits && isAbout(sentence, tf.edits(warning.Address, result))
			isExplained = isExplained || explainsImpact(sentence, result.Changes[warning.Address].After)
			if !isExplained && !holdsAny(sentence, named) {
				unexpected = append(unexpected, warning.Address+": "+sentence)
			}
		}
	}
	if len(unexpected) > 0 {
		tf.t.Fatalf("%s gave a warning that the test does not expect:\n%s", command, strings.Join(unexpected, "\n"))
	}
}

func holdsAny(text string, fragments []string) bool {
	return slices.ContainsFunc(fragments, func(fragment string) bool { return fragment != "" && strings.Contains(text, fragment) })
}

// edits names the arguments of an instance that its plan changes, that are configured otherwise than at the last
// apply, or that are configured otherwise than they are.
func (tf *Terraform) edits(address string, result *Result) (names []string) {
	change, earlier := result.Changes[address], tf.applied[address]
	changed := change.Changed()
	for _, s := range specsOf(typeOf(address)) {
		configured := attribute(change.Config, s.Name)
		isEdited := core.Format(configured) != core.Format(attribute(earlier, s.Name))
		differs := isConfigured(s, change.Config) && !configured.RawEquals(attribute(change.Before, s.Name))
		isTouched := isEdited || differs || slices.Contains(changed, s.Name)
		if s.Use != resource.ReadOnly && isTouched {
			names = append(names, s.Name)
		}
	}
	return names
}

var word = regexp.MustCompile(`\w+`)

// Names tells whether a message names one of the arguments.
func Names(message string, arguments ...string) bool {
	return slices.ContainsFunc(word.FindAllString(message, -1), func(w string) bool { return slices.Contains(arguments, w) })
}

func isAbout(sentence string, arguments []string) bool {
	for fragment, subjects := range subjectsOf {
		if strings.Contains(sentence, fragment) && Names(subjects, arguments...) {
			return true
		}
	}
	return Names(sentence, arguments...)
}

const (
	zoneArguments   = " preferred_cache_cluster_azs availability_zones node_group_configuration "
	sizeArguments   = " num_cache_clusters number_cache_clusters num_node_groups replicas_per_node_group " + zoneArguments
	nodeArguments   = " num_cache_nodes availability_zone preferred_availability_zones "
	modeArguments   = " cluster_mode num_node_groups node_group_configuration parameter_group_name "
	tlsArguments    = " transit_encryption_enabled transit_encryption_mode "
	accessArguments = " user_group_ids auth_token auth_token_wo_version auth_token_update_strategy "
	signInArguments = " passwords passwords_wo_version authentication_mode no_password_required "
	queuedArguments = " engine engine_version node_type "
	// immediateArguments are those whose change AWS takes only together with all that is queued.
	immediateArguments = " apply_immediately automatic_failover_enabled multi_az_enabled durability log_delivery_configuration " +
		sizeArguments + nodeArguments + modeArguments + tlsArguments + accessArguments + queuedArguments
)

// subjectsOf holds the sentences that speak of an effect and not of its cause, with the arguments that can be the cause.
var subjectsOf = map[string]string{
	"clients without a token are still let in": accessArguments,
	"The earlier auth token stays valid":       accessArguments,
	"AWS then applies what was queued earlier": immediateArguments,
	"AWS never returns passwords":              signInArguments,
	"The passwords leave state":                signInArguments,
	"remove a shard's last replica":            sizeArguments,
	"nodes are more than the default quota of": sizeArguments,
}
