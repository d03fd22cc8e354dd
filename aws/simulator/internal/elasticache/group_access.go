package elasticache

import (
	"cmp"
	"strings"
)

const firstTLSChange = "7.0.5"

var (
	errModeNeedsTLS      = badCombination("To set a transit encryption mode, set encryption-in-transit as enabled.")
	errTLSVersion        = badCombination("Transit encryption can be modified or preferred only on engine version 7.0.5 or later.")
	errOneUserGroup      = badValue("A replication group can have only one user group.")
	errTokenAndUserGroup = badCombination("An AUTH token and a user group cannot be used together.")
)

func planTLS(g *group, in *modifyGroupInput, e *edit) error {
	if in.TransitEncryptionEnabled == nil && in.TransitEncryptionMode == "" {
		return nil
	}
	on, mode := given(in.TransitEncryptionEnabled, g.tlsMode != ""), ""
	if on {
		mode = cmp.Or(in.TransitEncryptionMode, g.tlsMode, required)
	}
	controlsAccess := len(g.auth.tokens) > 0 || g.userGroup != ""
	onlyRequires := in.TransitEncryptionEnabled == nil && mode == required
	switch err := oneOf("TransitEncryptionMode", in.TransitEncryptionMode, preferred, required); {
	case err != nil:
		return err
	case controlsAccess && !onlyRequires:
		return badCombination("Modification of transit encryption is not supported for access control enabled clusters.")
	case !on && in.TransitEncryptionMode != "":
		return errModeNeedsTLS
	case mode == g.tlsMode:
		return nil
	case !in.ApplyImmediately:
		return badValue("Transit encryption changes must be applied immediately.")
	case !g.release.atLeast(firstTLSChange):
		return errTLSVersion
	case g.tlsMode == "" && mode == required:
		return badCombination("Direct transition from transit-encryption-disabled to required is not supported. Go through preferred.")
	case g.tlsMode == required && mode == "":
		return badCombination("Direct transition from required to transit-encryption-disabled is not supported. Go through preferred.")
	}
	e.now.tlsMode = &mode
	return nil
}

// planAccess checks the token and the user group, which exclude each other.
func (s *Service) planAccess(g *group, in *modifyGroupInput, e *edit) error {
	target := e.target(&in.modifyInput)
	attached := given(target.userGroup, g.userGroup)
	for _, id := range in.UserGroupIDsToRemove {
		if !strings.EqualFold(id, attached) && !strings.EqualFold(id, g.userGroup) {
			return badValue("User group %s is not associated with the replication group.", id)
		}
	}
	if in.RemoveUserGroups || len(in.UserGroupIDsToRemove) > 0 {
		attached = ""
	}
	replacesQueued := target.userGroup != nil && len(in.UserGroupIDsToAdd) == 1
	for _, id := range in.UserGroupIDsToAdd {
		if attached != "" && !replacesQueued {
			return errOneUserGroup
		}
		attached = strings.ToLower(id)
		if err := s.checkAttach(attached, given(target.release, g.release), g.tlsMode); err != nil {
			return err
		}
	}
	token, err := s.planToken(g.config, &in.modifyInput, g.userGroup != "" && attached == "")
	if err != nil {
		return err
	}
	target.token, target.userGroup = cmp.Or(token, target.token), moveTo(attached, g.userGroup)
	strategy := given(target.token, tokenChange{}).strategy
	hasToken := strategy != "" || len(g.auth.tokens) > 0
	changesAccess := target.token != nil || target.userGroup != nil
	switch {
	case strategy == deleteToken && attached == "":
		return badCombination("The strategy DELETE is allowed only when a user group is added.")
	case attached != "" && strategy != deleteToken && hasToken:
		return errTokenAndUserGroup
	case strategy == rotateToken && g.userGroup != "":
		return badCombination("Use the strategy SET to go from a user group to an AUTH token.")
	case e.now.tlsMode != nil && changesAccess:
		return errTokenNeedsTLS
	case attached != "" && target.release != nil:
		return s.checkUserGroupEngine(attached, target.release.engine)
	}
	return nil
}
