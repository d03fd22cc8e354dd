package ec2

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

type tag struct {
	Key   string `xml:"key"`
	Value string `xml:"value"`
}

// tagged is the part of a create call that tags the new object.
type tagged struct {
	TagSpecifications []struct {
		ResourceType string
		Tags         []tag `name:"Tag" item:"-"`
	} `name:"TagSpecification" item:"-"`
}

func (in tagged) tags(region *cloud.Region, resourceType string) (tags []tag, err error) {
	if len(in.TagSpecifications) > 0 && region.RefusesCompanionTags() {
		return nil, api.Refuse("UnsupportedOperation", "Tagging on creation is not supported in this region.")
	}
	for _, spec := range in.TagSpecifications {
		if spec.ResourceType != resourceType {
			return nil, invalid("'%s' is not a valid taggable resource type for this operation.", spec.ResourceType)
		}
		if len(spec.Tags) == 0 {
			return nil, invalid("Tag specification must have at least one tag")
		}
		if tags, err = withTags(tags, spec.Tags); err != nil {
			return nil, err
		}
	}
	return tags, nil
}

func withTags(tags, added []tag) ([]tag, error) {
	tags = slices.Clone(tags)
	for _, t := range added {
		if t.Key == "" || utf8.RuneCountInString(t.Key) > 128 || utf8.RuneCountInString(t.Value) > 256 || strings.HasPrefix(t.Key, "aws:") {
			return nil, invalid("Tag '%s' is empty, too long or reserved for internal use", t.Key)
		}
		tags = append(slices.DeleteFunc(tags, func(old tag) bool { return old.Key == t.Key }), t)
	}
	if len(tags) > 50 {
		return nil, api.Refuse("TagLimitExceeded", "The maximum number of Tags for a resource has been reached.")
	}
	return tags, nil
}

type resourceIDs struct {
	IDs []string `name:"ResourceId" item:"-" required:"true"`
}

func (s *Service) createTags(in *struct {
	resourceIDs
	Tags []tag `name:"Tag" item:"-" required:"true"`
}) (any, error) {
	return done, s.editTags(in.IDs, func(tags []tag) ([]tag, error) { return withTags(tags, in.Tags) })
}

// tagToDelete matches any value if it has none.
type tagToDelete struct {
	Key   string
	Value *string
}

func (t tag) isMatchedBy(d tagToDelete) bool {
	valueFits := d.Value == nil || *d.Value == t.Value
	return d.Key == t.Key && valueFits
}

func (s *Service) deleteTags(in *struct {
	resourceIDs
	Tags []tagToDelete `name:"Tag" item:"-"`
}) (any, error) {
	return done, s.editTags(in.IDs, func(tags []tag) ([]tag, error) {
		return slices.DeleteFunc(slices.Clone(tags), func(t tag) bool {
			return len(in.Tags) == 0 || slices.ContainsFunc(in.Tags, t.isMatchedBy)
		}), nil
	})
}

func (s *Service) editTags(ids []string, edit func([]tag) ([]tag, error)) (err error) {
	for _, id := range ids {
		switch prefix, _, _ := strings.Cut(id, "-"); prefix {
		case "vpc":
			err = retag(s.vpcs, id, func(v *vpc) *[]tag { return &v.Tags }, edit)
		case "subnet":
			err = retag(s.subnets, id, func(n *subnet) *[]tag { return &n.Tags }, edit)
		case "sg":
			err = retag(s.groups, id, func(g *group) *[]tag { return &g.Tags }, edit)
		case "sgr":
			err = retag(s.rules, id, func(r *rule) *[]tag { return &r.Tags }, edit)
		default:
			err = api.Refuse("InvalidID", "The ID '%s' is not valid", id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func retag[T any](t *table[T], id string, field func(*T) *[]tag, edit func([]tag) ([]tag, error)) error {
	object, err := t.get(id)
	if err != nil {
		return err
	}
	if *field(&object), err = edit(*field(&object)); err == nil {
		t.save(id, object)
	}
	return err
}

// placedTag is a tag with the object that has it.
type placedTag struct {
	ResourceID   string `xml:"resourceId"`
	ResourceType string `xml:"resourceType"`
	tag
}

func (t placedTag) facets() facets {
	return facets{
		"resource-id":   {t.ResourceID},
		"resource-type": {t.ResourceType},
		"key":           {t.Key},
		"value":         {t.Value},
		"tag:" + t.Key:  {t.Value},
	}
}

func (s *Service) describeTags(in *search) (any, error) {
	all := slices.Concat(
		shownTags(s.vpcs, "vpc", func(v vpc) []tag { return v.Tags }),
		shownTags(s.subnets, "subnet", func(n subnet) []tag { return n.Tags }),
		shownTags(s.groups, "security-group", func(g group) []tag { return g.Tags }),
		shownTags(s.rules, "security-group-rule", func(r rule) []tag { return r.Tags }),
	)
	found, next, err := page(all, *in, placedTag.facets)
	return struct {
		Tags      []placedTag `xml:"tagSet>item"`
		NextToken string      `xml:"nextToken,omitempty"`
	}{found, next}, err
}

func shownTags[T any](t *table[T], resourceType string, tagsOf func(T) []tag) (placed []placedTag) {
	for _, id := range slices.Sorted(maps.Keys(t.shown)) {
		for _, one := range tagsOf(t.shown[id]) {
			placed = append(placed, placedTag{id, resourceType, one})
		}
	}
	return placed
}
