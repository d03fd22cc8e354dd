package core

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// repetition holds `count` or `each` for one instance.
type repetition map[string]cty.Value

var functions = map[string]function.Function{
	"can": tryfunc.CanFunc, "coalesce": stdlib.CoalesceFunc, "concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc,
	"distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc, "format": stdlib.FormatFunc,
	"formatlist": stdlib.FormatListFunc, "join": stdlib.JoinFunc, "jsonencode": stdlib.JSONEncodeFunc, "keys": stdlib.KeysFunc,
	"length": stdlib.LengthFunc, "lookup": stdlib.LookupFunc, "lower": stdlib.LowerFunc, "max": stdlib.MaxFunc,
	"merge": stdlib.MergeFunc, "min": stdlib.MinFunc, "range": stdlib.RangeFunc, "replace": stdlib.ReplaceFunc,
	"slice": stdlib.SliceFunc, "sort": stdlib.SortFunc, "split": stdlib.SplitFunc, "try": tryfunc.TryFunc,
	"upper": stdlib.UpperFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,
	"compact":  stdlib.CompactFunc,
	"tolist":   stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":    stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"tonumber": stdlib.MakeToFunc(cty.Number),
	"toset":    stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	"tostring": stdlib.MakeToFunc(cty.String),
}

func unknownFunction(hide bool) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}},
		Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
		Impl: func(args []cty.Value, t cty.Type) (cty.Value, error) {
			if hide {
				return cty.UnknownVal(t), nil
			}
			return args[0], nil
		},
	})
}

// scope gives a block the values that it refers to. One that has not been worked out is unknown.
func (c *command) scope(b *block, instance repetition) *hcl.EvalContext {
	c.mu.Lock()
	defer c.mu.Unlock()
	values := map[string]cty.Value{}
	for _, address := range b.references {
		value, ok := c.values[address]
		if !ok {
			value = cty.DynamicVal
		}
		values[address] = value
	}
	scope := (&hcl.EvalContext{Functions: functions}).NewChild()
	scope.Functions = map[string]function.Function{"unknown": unknownFunction(c.hideUnknowns)}
	scope.Variables = nest(values)
	maps.Copy(scope.Variables, instance)
	return scope
}

// nest turns dotted keys into nested objects.
func nest(flat map[string]cty.Value) map[string]cty.Value {
	nested, groups := map[string]cty.Value{}, map[string]map[string]cty.Value{}
	for key, value := range flat {
		head, rest, dotted := strings.Cut(key, ".")
		switch {
		case !dotted:
			nested[key] = value
		case groups[head] == nil:
			groups[head] = map[string]cty.Value{rest: value}
		default:
			groups[head][rest] = value
		}
	}
	for head, group := range groups {
		nested[head] = cty.ObjectVal(nest(group))
	}
	return nested
}

func (c *command) evaluateValue(b *block) bool {
	value, diagnostics := b.value.Value(c.scope(b, nil))
	if diagnostics.HasErrors() {
		return c.fail(b.address, diagnostics)
	}
	c.publish(b.address, value)
	return true
}

func (c *command) decodeBody(address string, b *block, s *schema, instance repetition) (cty.Value, bool) {
	scope := c.scope(b, instance)
	value, diagnostics := hcldec.Decode(dynblock.Expand(b.body, scope), s.specFor(b.body), scope)
	if diagnostics.HasErrors() {
		return cty.NilVal, c.fail(address, diagnostics)
	}
	for name, attribute := range s.attributes {
		if !attribute.Optional && !attribute.Required && !value.GetAttr(name).IsNull() {
			return cty.NilVal, c.fail(address, fmt.Errorf("%s cannot be configured", name))
		}
	}
	return value, true
}

func (c *command) expand(b *block) (map[string]repetition, error) {
	instances := map[string]repetition{}
	switch {
	case b.count != nil:
		value, diagnostics := b.count.Value(c.scope(b, nil))
		count, err := convert.Convert(value, cty.Number)
		if diagnostics.HasErrors() || err != nil || !present(count) {
			return nil, errors.Join(append(diagnostics.Errs(), errors.New("count must be a known number"))...)
		}
		n, _ := count.AsBigFloat().Int64()
		for i := range n {
			instances[fmt.Sprintf("%s[%d]", b.address, i)] = repetition{"count": cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(i)})}
		}
	case b.forEach != nil:
		value, diagnostics := b.forEach.Value(c.scope(b, nil))
		if diagnostics.HasErrors() || !present(value) || !value.CanIterateElements() {
			return nil, errors.Join(append(diagnostics.Errs(), errors.New("for_each must be a known map or set"))...)
		}
		for key, element := range value.Elements() {
			if !present(key) || key.Type() != cty.String {
				return nil, errors.New("the keys of for_each must be known strings")
			}
			instances[fmt.Sprintf("%s[%q]", b.address, key.AsString())] = repetition{"each": cty.ObjectVal(map[string]cty.Value{"key": key, "value": element})}
		}
	default:
		instances[b.address] = nil
	}
	return instances, nil
}

// evaluateBlock works out a block's value. For a resource or a data source, it calls visit for each instance, with
// its configuration.
func (c *command) evaluateBlock(b *block, visit func(address string, config cty.Value) (cty.Value, bool)) bool {
	if b.kind == valueBlock {
		return c.evaluateValue(b)
	}
	instances, err := c.expand(b)
	if err != nil {
		return c.fail(b.address, err)
	}
	var mu sync.Mutex
	list, byKey := make([]cty.Value, len(instances)), map[string]cty.Value{}
	ok := eachOf(c, slices.Sorted(maps.Keys(instances)), instances, func(address string, instance repetition) bool {
		defer c.acquire()()
		config, ok := c.decodeBody(address, b, c.schemaOf(b), instance)
		if !ok || !c.proceed() {
			return false
		}
		value, ok := visit(address, config)
		mu.Lock()
		defer mu.Unlock()
		switch {
		case b.count != nil:
			i, _ := instance["count"].GetAttr("index").AsBigFloat().Int64()
			list[i] = value
		case b.forEach != nil:
			byKey[instance["each"].GetAttr("key").AsString()] = value
		default:
			list[0] = value
		}
		return ok
	})
	switch {
	case !ok:
	case b.count != nil:
		c.publish(b.address, cty.TupleVal(list))
	case b.forEach != nil:
		c.publish(b.address, cty.ObjectVal(byKey))
	default:
		c.publish(b.address, list[0])
	}
	return ok
}
