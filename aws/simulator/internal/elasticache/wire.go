package elasticache

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"
)

// element is one named child of a reply. A name of the form List>Item writes a list.
type element struct {
	name  string
	value any
}

type elements []element

func (children elements) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	if err := e.EncodeToken(start); err != nil {
		return err
	}
	for _, child := range children {
		if list, item, isList := strings.Cut(child.name, ">"); isList {
			child = element{list, elements{{item, child.value}}}
		}
		if err := e.EncodeElement(child.value, xml.StartElement{Name: xml.Name{Local: child.name}}); err != nil {
			return err
		}
	}
	return e.EncodeToken(start.End())
}

func result(name string, value any) (any, error) { return elements{{name, value}}, nil }

func emptyList(name string) (any, error) { return result(name, []any{}) }

// present gives a list that is left out of the reply when empty.
func present[T any](list []T) *[]T {
	if len(list) == 0 {
		return nil
	}
	return &list
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02T15:04:05.000Z")
}

func enabled(on bool) string {
	if on {
		return "enabled"
	}
	return "disabled"
}

type endpoint struct {
	Address string
	Port    int
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

var compassPoints = strings.NewReplacer("-", "", "north", "n", "south", "s", "east", "e", "west", "w", "central", "c", "gov", "g")

// endpoint makes a host name from a pattern in which * stands for the account's token in this region.
func (s *Service) endpoint(pattern string, port int) *endpoint {
	host := strings.ReplaceAll(pattern, "*", digest(s.region.Account + s.region.Name)[:6])
	return &endpoint{host + "." + compassPoints.Replace(s.region.Name) + ".cache.amazonaws.com", port}
}

// paging is the input of most listings; tokenPaging, that of the serverless ones.
type paging struct {
	MaxRecords *int
	Marker     string
}

type tokenPaging struct {
	MaxResults *int
	NextToken  string
}

type pager struct {
	size, least, most  int
	marker, markerName string
	// short cuts the page to one item.
	short bool
}

func (p paging) pager() pager { return p.upTo(100) }
func (p paging) upTo(most int) pager {
	return pager{given(p.MaxRecords, most), 20, most, p.Marker, "Marker", false}
}

func (p tokenPaging) pager() pager {
	return pager{given(p.MaxResults, 50), 1, 50, p.NextToken, "NextToken", false}
}

// page returns the next page of count items, whose keys ascend. view returns nil to skip an item.
func (p pager) page(list string, count int, key func(int) string, view func(int) any) (elements, error) {
	if p.size < p.least || p.size > p.most {
		return nil, badValue("Invalid value %d for the page size. Must be between %d and %d", p.size, p.least, p.most)
	}
	from, err := base64.URLEncoding.DecodeString(p.marker)
	if err != nil {
		return nil, badValue("Invalid %s.", p.markerName)
	}
	if p.short {
		p.size = 1
	}
	var items []any
	next := ""
	for i := sort.Search(count, func(i int) bool { return key(i) >= string(from) }); i < count && next == ""; i++ {
		switch item := view(i); {
		case item == nil:
		case len(items) == p.size:
			next = base64.URLEncoding.EncodeToString([]byte(key(i)))
		default:
			items = append(items, item)
		}
	}
	if next == "" && p.marker == "" {
		return elements{{list, items}}, nil
	}
	return elements{{list, items}, {p.markerName, next}}, nil // the last of several pages has an empty marker
}

func pageOf[T any](p pager, list string, items []T) (elements, error) {
	return p.page(list, len(items), func(i int) string { return fmt.Sprintf("%09d", i) }, func(i int) any { return items[i] })
}

// matches tells whether a value passes an optional filter.
func matches(filter, value string) bool { return filter == "" || strings.EqualFold(filter, value) }

func matchesAny(filter []string, value string) bool {
	return len(filter) == 0 || slices.Contains(filter, value)
}
