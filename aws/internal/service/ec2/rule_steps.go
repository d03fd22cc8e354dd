package ec2

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/wait"
)

// This file holds the ways in which the rules of one side change.

func (s side) watch() converge.Object[*ec2.SecurityGroup] {
	group := groups.watch(s.client, s.groupID)
	group.IsBusy = isLagging(duplicateRule, missingRule)
	return group
}

// rulesIn watches the side's rules through its group.
func (s side) rulesIn(group converge.Object[*ec2.SecurityGroup]) converge.Object[ruleSet] {
	return converge.Object[ruleSet]{
		Name:   group.Name,
		IsBusy: group.IsBusy,
		Look: func(ctx context.Context) (ruleSet, string, error) {
			live, busy, err := group.Look(ctx)
			if err != nil || busy != "" {
				return nil, busy, err
			}
			return rulesOfGroup(live, s.direction), "", nil
		},
	}
}

func (s side) add(ctx context.Context, rules ruleSet) error {
	return s.change(ctx, s.rulesIn(s.watch()), ruleChange{
		verb:    "adding",
		rules:   rules,
		pending: rules.without,
		send: func(ctx context.Context, rules ruleSet) error {
			_, err := s.authorize(ctx, rules, nil)
			return err
		},
	})
}

func (s side) redescribe(ctx context.Context, rules ruleSet) error {
	return s.redescribeIn(ctx, s.rulesIn(s.watch()), rules)
}

func (s side) redescribeIn(ctx context.Context, watched converge.Object[ruleSet], rules ruleSet) error {
	return s.change(ctx, watched, ruleChange{
		verb:    "describing",
		rules:   rules,
		pending: rules.redescribed,
		send:    s.describe,
	})
}

// remove returns find.ErrNotFound at once for a group that is gone.
func (s side) remove(ctx context.Context, rules ruleSet) error {
	group := s.watch()
	group.Look = func(ctx context.Context) (*ec2.SecurityGroup, string, error) {
		live, err := groups.get(ctx, s.client, s.groupID)
		return live, "", err
	}
	return s.change(ctx, s.rulesIn(group), ruleChange{
		verb:    "removing",
		rules:   rules,
		pending: rules.among,
		send: func(ctx context.Context, rules ruleSet) error {
			// Without descriptions, so that one edited elsewhere cannot keep a rule open.
			bare := ruleSet{}
			for r, d := range rules {
				bare[r] = detail{account: d.account}
			}
			return s.revoke(ctx, bare.permissions())
		},
	})
}

// ruleChange is one call for some rules.
type ruleChange struct {
	verb  string
	rules ruleSet
	// pending returns those for which the live rules still need the call.
	pending func(live ruleSet) ruleSet
	send    func(context.Context, ruleSet) error
}

// change first sends all of the rules, since access must not hang on a read that may be stale. EC2
// refuses the whole call if one of them needs no change, so a repeat holds only the pending ones.
func (s side) change(ctx context.Context, watched converge.Object[ruleSet], c ruleChange) error {
	if len(c.rules) == 0 {
		return nil
	}
	sent := false
	pending := func(live ruleSet) ruleSet {
		if !sent {
			return c.rules
		}
		return c.pending(live)
	}
	return apply(ctx, watched, converge.Step[ruleSet]{
		Name: fmt.Sprintf("%s %s rules of %s", c.verb, s.direction, s.groupID),
		Send: func(ctx context.Context, live ruleSet) error {
			rules := pending(live)
			sent = true
			return c.send(ctx, rules)
		},
		Shows: func(live ruleSet) bool { return len(pending(live)) == 0 },
	})
}

// swap is for a side that has no room for both the rules that go and those that come. If EC2 refuses
// the latter, the former are put back.
func (s side) swap(ctx context.Context, going, coming ruleSet) error {
	err := s.remove(ctx, going)
	if err == nil {
		err = s.add(ctx, coming)
	}
	if err == nil {
		return nil
	}
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	if undoErr := s.add(ctx, going); undoErr != nil {
		return resource.Join(err, fmt.Errorf("the old rules made room for the new ones, and could not be put back: %w", undoErr))
	}
	return err
}

// removeDefaults removes the rules that EC2 gives a new group. They may show after the group, so one
// that looks closed from the start is not believed at once.
func (s side) removeDefaults(ctx context.Context) error {
	const showsWithin = 30 * time.Second
	start, seen := time.Now(), false
	isClosed := func(live *ec2.SecurityGroup) bool { return len(rulesOfGroup(live, s.direction)) == 0 }
	group := busyWhile(s.watch(), func(live *ec2.SecurityGroup) (string, error) {
		seen = seen || !isClosed(live)
		if !seen && time.Since(start) < showsWithin {
			return "the default rule is not visible", nil
		}
		return "", nil
	})
	return apply(ctx, group, converge.Step[*ec2.SecurityGroup]{
		Name:  fmt.Sprintf("removing the default %s rule of %s", s.direction, s.groupID),
		Send:  s.revokeOneByOne,
		Shows: isClosed,
		// A revoke that outruns the group looks like one that had nothing to do.
		RepeatAfter: 5 * time.Second,
	})
}

// revokeOneByOne sends what hashicorp/aws does for the default rules, ports of 0 included.
func (s side) revokeOneByOne(ctx context.Context, live *ec2.SecurityGroup) error {
	rules := rulesOfGroup(live, s.direction)
	for _, r := range rules.sorted() {
		permissions := ruleSet{r: rules[r]}.permissions()
		from, to := r.shownPorts()
		permissions[0].FromPort, permissions[0].ToPort = new(int64(from)), new(int64(to))
		if err := s.revoke(ctx, permissions); err != nil {
			return err
		}
	}
	return nil
}

// removeByID removes a rule, if it is there.
func (s side) removeByID(ctx context.Context, id string) error {
	err := converge.Deletion[*ec2.SecurityGroupRule]{
		Name: groupRules.noun + " " + id,
		Send: func(ctx context.Context) error { return s.revoke(ctx, nil, &id) },
	}.Run(ctx)
	if conn.IsCode(err, groupNotFound, ruleNotFound, missingRule) {
		return nil
	}
	return err
}

// explainDuplicate is for the create of a rule resource.
func explainDuplicate(err error) error {
	if conn.IsCode(err, duplicateRule) {
		return fmt.Errorf("%w\n\nAn inline rule or another resource may manage the same rule. If none does, import it", err)
	}
	return err
}
