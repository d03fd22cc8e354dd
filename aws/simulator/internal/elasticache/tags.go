package elasticache

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

type tag struct{ Key, Value string }

type tagged struct {
	Tags []tag `item:"Tag"`
}

type resourceInput struct {
	ResourceName string `required:"true"`
}

var tagText = regexp.MustCompile(`^[\pL\pZ\pN_.:/=+\-@]*$`)

func checkTags(existing map[string]string, tags []tag, judge *doubt.Judge) error {
	count := len(existing)
	for _, t := range tags {
		switch {
		case t.Key == "" || utf8.RuneCountInString(t.Key) > 128 || utf8.RuneCountInString(t.Value) > 256:
			return badValue("Tag keys must have 1 to 128 characters, and values at most 256.")
		case strings.HasPrefix(strings.ToLower(t.Key), "aws:"):
			return badValue("Tag keys starting with aws: are reserved.")
		case !tagText.MatchString(t.Key + t.Value):
			return badValue("Tag %q may hold only letters, digits, white space and _ . : / = + - @", t.Key)
		case !isASCII(t.Key+t.Value) && judge.Holds(doubt.TagsInASCII):
			return badValue("Tag %q may hold only ASCII characters.", t.Key)
		}
		if _, known := existing[t.Key]; !known {
			count++
		}
	}
	if count > 50 {
		return api.Refuse("TagQuotaPerResourceExceeded", "A resource cannot have more than 50 tags.")
	}
	return nil
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func (o *object) setTags(tags []tag) {
	for _, t := range tags {
		o.tags[t.Key] = t.Value
	}
}

func (s *Service) retag(o *object, edit func(*object)) {
	edit(o)
	o.publishTags(s.region.Tags)
}

// publishTags leaves out a datastore, which is in no region.
func (o *object) publishTags(index *cloud.TagIndex) {
	if o.kind != globalKind {
		index.Put(o.arn, o.tags)
	}
}

func (o *object) tagList() []tag {
	var list []tag
	for _, key := range slices.Sorted(maps.Keys(o.tags)) {
		list = append(list, tag{key, o.tags[key]})
	}
	return list
}

// orInherited gives the tags of a replica or snapshot: those of the request, or else those of its source.
func (t tagged) orInherited(source *object) []tag {
	if len(t.Tags) > 0 {
		return t.Tags
	}
	return source.tagList()
}

func (s *Service) ownsARN(parts []string) bool {
	if len(parts) != 7 {
		return false
	}
	inRegion := parts[3] == s.region.Name || parts[5] == globalKind.name
	return slices.Equal(parts[:3], []string{"arn", s.region.Partition, "elasticache"}) && inRegion && parts[4] == s.region.Account
}

func (s *Service) findARN(arn string) (entry, error) {
	parts := strings.Split(arn, ":")
	if !s.ownsARN(parts) {
		return nil, api.Refuse("InvalidARN", "%s is not the ARN of an ElastiCache resource in this account and region.", arn)
	}
	return s.lookUp(parts[5], parts[6])
}

// taggable finds the object of an ARN. A busy one refuses reads too, and some then claim not to exist.
func (s *Service) taggable(arn string) (entry, error) {
	found, err := s.findARN(arn)
	if err != nil {
		return nil, err
	}
	serverless, _ := found.(*serverlessCache)
	switch o := found.base(); {
	case o.atRest() || o.kind == parameterGroupKind || o.kind == reservationKind || s.servesWhileTagging(serverless):
		return found, nil
	case o.kind == clusterKind:
		return nil, api.NotFound(o.kind.notFound, "%s is either not present or not available.", o.id)
	case o.kind == userGroupKind && s.region.Holds(doubt.BusyGroupTagsServed):
		return found, nil
	case o.kind == userKind, o.kind == userGroupKind && s.region.Holds(doubt.BusyGroupTagsNotFound):
		return nil, api.NotFound(o.kind.notFound, "%s is not available for tagging.", o.id)
	default:
		return nil, o.refuse("is not in available state to perform tagging operations.")
	}
}

func (s *Service) listTags(in *resourceInput) (any, error) {
	found, err := s.taggable(in.ResourceName)
	if err != nil {
		return nil, err
	}
	o := found.base()
	if o.tooNew() {
		return nil, o.kind.missing(o.id)
	}
	return result("TagList>Tag", o.oldTags.or(o.tagList()))
}

func (s *Service) addTags(in *struct {
	resourceInput
	Tags []tag `item:"Tag" required:"true"`
},
) (any, error) {
	check := func(o *object) error { return checkTags(o.tags, in.Tags, s.region.Judge) }
	return s.editTags(in.ResourceName, check, func(o *object) { o.setTags(in.Tags) })
}

func (s *Service) removeTags(in *struct {
	resourceInput
	TagKeys []string `required:"true"`
},
) (any, error) {
	return s.editTags(in.ResourceName, func(o *object) error {
		for _, key := range in.TagKeys {
			if _, known := o.tags[key]; !known && s.region.Holds(doubt.AbsentTagNotFound) {
				return api.NotFound("TagNotFound", "Tag %q was not found on %s.", key, o.id)
			}
		}
		return nil
	}, func(o *object) {
		for _, key := range in.TagKeys {
			delete(o.tags, key)
		}
	})
}

func (s *Service) editTags(arn string, check func(*object) error, edit func(*object)) (any, error) {
	found, err := s.taggable(arn)
	if err != nil {
		return nil, err
	}
	o := found.base()
	hasDefaults := o.kind == subnetGroupKind || o.kind == parameterGroupKind
	if o.builtIn && hasDefaults {
		return nil, badValue("Tagging on default resources is not supported.")
	}
	if err := check(o); err != nil {
		return nil, err
	}
	o.oldTags = before[[]tag]{o.tagList(), s.newReadLag()}
	s.retag(o, edit)
	switch tagged := found.(type) {
	case *group:
		for _, member := range tagged.members() {
			s.retag(&member.object, edit)
		}
		s.occupy(o, modifying, s.transition(), nil)
	case *serverlessCache:
		s.occupy(o, modifying, s.lag(), nil)
		tagged.lastTagging = o.occupations
	}
	return result("TagList>Tag", o.tagList())
}
