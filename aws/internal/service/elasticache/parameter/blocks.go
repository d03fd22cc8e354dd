package parameter

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
)

// This file converts between parameter blocks and Values.

func valuesOf(blocks []resource.Values) Values {
	values := Values{}
	for _, block := range blocks {
		values[parameterName.In(block)] = parameterValue.In(block)
	}
	return values
}

func (v Values) holdsBlock(block resource.Values) bool {
	return v.Holds(parameterName.In(block), parameterValue.In(block))
}

func (v Values) holdsBlocks(blocks []resource.Values) bool {
	return !slices.ContainsFunc(blocks, func(block resource.Values) bool { return !v.holdsBlock(block) })
}

func meanTheSame(a, b []resource.Values) bool {
	return valuesOf(a).holdsBlocks(b) && valuesOf(b).holdsBlocks(a)
}

// flattenParameters keeps each earlier block that is still right, and with it its spelling.
func flattenParameters(live Values, earlier []resource.Values) []resource.Values {
	blocks := slices.DeleteFunc(slices.Clone(earlier), func(block resource.Values) bool { return !live.holdsBlock(block) })
	kept := valuesOf(blocks)
	for name, value := range live {
		if !kept.has(name) {
			blocks = append(blocks, resource.Block(parameterName.Is(name), parameterValue.Is(value)))
		}
	}
	return blocks
}
