package elasticache

import (
	"net/http"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

var tagActions = []string{"ListTagsForResource", "AddTagsToResource", "RemoveTagsFromResource"}

// checkPartition refuses a use of tags that the region's partition lacks.
func (s *Service) checkPartition(request *api.Request) error {
	if !s.partitionRefuses(request) {
		return nil
	}
	refusal := &api.Error{
		Status:  http.StatusBadRequest,
		Code:    "InvalidParameterValue",
		Message: "Tagging is not supported for this request in " + s.region.Name + ".",
	}
	switch {
	case s.region.Holds(doubt.TagsInvalidAction):
		refusal.Code = "InvalidAction"
	case s.region.Holds(doubt.TagsUnsupported):
		refusal.Code = "UnsupportedOperation"
	case s.region.Holds(doubt.TagsValidation):
		refusal.Code = "ValidationError"
	case s.region.Holds(doubt.TagsAccessDenied):
		refusal.Code, refusal.Status = "AccessDenied", http.StatusForbidden
	}
	return refusal
}

func (s *Service) partitionRefuses(request *api.Request) bool {
	switch {
	case s.region.Partition == "aws":
		return false
	case slices.Contains(tagActions, request.Action):
		return s.region.Holds(doubt.TagsRefusedAlways)
	case !request.Params.Has("Tags.Tag.1.Key"):
		return false
	case s.region.Holds(doubt.TagsRefusedOnISOCreate):
		return strings.HasPrefix(s.region.Partition, "aws-iso")
	}
	return !s.region.Holds(doubt.TagsRefusedNever)
}
