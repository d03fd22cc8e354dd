package aws

import (
	"strings"

	"terraform-provider-elasticache/aws/internal/attr"
)

// settings is the provider block, or a block inside it.
type settings struct{ attr.Object }

// text drops the spaces and line ends that file() and pasting leave around a value.
func (s settings) text(name string) string { return strings.TrimSpace(s.String(name)) }

func (s settings) texts(name string) []string { return nonBlank(s.Strings(name)) }

func (s settings) blocks(name string) []settings {
	var blocks []settings
	for _, block := range s.Blocks(name) {
		blocks = append(blocks, settings{block})
	}
	return blocks
}

func nonBlank(texts []string) []string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}
