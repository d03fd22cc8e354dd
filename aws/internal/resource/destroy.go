package resource

import (
	"context"
	"errors"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// ErrKept is Delete's answer for an object that leaves state but stays in AWS.
var ErrKept = errors.New("the object is kept")

func (t *Type) planDestroy(meta *Meta, stored Values, private protocol.Private) protocol.PlanResult {
	delete(private, successorKey)
	result := protocol.PlanResult{Planned: cty.NullVal(cty.DynamicPseudoType), Private: private}
	e := meta.ledger.edit(t.keyOf(meta, regionOf(stored), ID.In(stored)), func(e *entry) { e.isDeleted, e.stored = true, nil })

	label := t.label(meta, stored)
	switch {
	case meta.ledger.createdOf(t).Exists(): // this is an apply, so the object was replaced, and the delete knows what to do
	case DeletionProtection.In(stored):
		result.Diagnostics = t.refuseDeletion(cannotDestroy + ".")
	case t.Outlives != "":
		result.Diagnostics = warning("This plan only forgets "+label, []string{t.Outlives})
	case t.isBuiltIn(stored):
		result.Diagnostics = warning("This plan only forgets "+label, []string{"AWS provides it, and does not delete it. It only leaves state."})
	case e.isLost() && e.neededBy != "":
		result.Diagnostics = t.diagnose(Change{}, ID.In(stored), "destroy", errors.New(stillNeeded(e)))
	case t.IfDestroyed != nil:
		result.Diagnostics = warning("This plan destroys "+label, t.IfDestroyed(stored))
	}
	return result
}

func (t *Type) delete(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return t.run(ctx, schema.TimeoutDelete, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		if err := t.checkBeforeDelete(ctx, d); err != nil || t.isBuiltIn(d.Old) {
			return err
		}
		err := t.Delete(ctx, d)
		if err == nil && t.Lags {
			t.awaitAbsence(ctx, d)
		}
		if find.IsNotFound(err) || errors.Is(err, ErrKept) {
			return nil
		}
		return err
	})
}

func (t *Type) checkBeforeDelete(ctx context.Context, d *Data) (err error) {
	exchange, _ := protocol.ExchangeOf(ctx) // run has seen to it
	d.Succession, err = t.successionOf(d, exchange.Private)
	switch {
	case err != nil:
		return err
	case d.Succession != nil:
		d.Succession.check(ctx)
		d.warnings = append(d.warnings, d.Succession.unchecked...) // under -replace, the plan could not say so
		return d.Succession.refusal()
	case DeletionProtection.In(d.Old):
		return errors.New(cannotDestroy)
	}
	return nil
}
