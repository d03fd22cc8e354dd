package resource

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/protocol"
)

const accountKey = "account_id"

// importNote tells the refresh that follows an import from any other.
var importNote = Note[bool]{Name: "imported"}

// importKey carries the object from the shared part of an import to a type's own.
type importKey struct{}

// Importer takes ID, ID@REGION or an identity. The function, which may be nil, checks the id and
// fills in what Read needs or cannot know.
func Importer(complete Func) *schema.ResourceImporter {
	return &schema.ResourceImporter{StateContext: func(ctx context.Context, _ *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
		if complete == nil {
			return nil, nil
		}
		return nil, complete(ctx, ctx.Value(importKey{}).(*Data))
	}}
}

// importer puts the shared part around a type's own. Terraform reads the object next.
func (t *Type) importer(own *schema.ResourceImporter) *schema.ResourceImporter {
	return &schema.ResourceImporter{StateContext: func(ctx context.Context, sdk *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
		exchange, ok := protocol.ExchangeOf(ctx)
		if !ok {
			return nil, errNoWrapper
		}
		d, err := t.importTarget(sdk, meta.(*Meta))
		if err != nil {
			return nil, err
		}
		id := d.ID()
		if _, err := own.StateContext(context.WithValue(d.meta.listings.Refresh(ctx), importKey{}, d), sdk, meta); err != nil {
			return nil, fmt.Errorf("importing %s %q: %w", t.Noun, id, err)
		}
		importNote.Set(d, true)
		sdk.SetId(d.ID())
		exchange.State, exchange.Private = d.result(), d.memory.private()
		return []*schema.ResourceData{sdk}, t.storeIdentity(sdk, d)
	}}
}

func (t *Type) importTarget(sdk *schema.ResourceData, meta *Meta) (*Data, error) {
	id, region, account, err := t.parseImport(sdk)
	switch {
	case err != nil:
		return nil, err
	case id == "":
		return nil, fmt.Errorf("the import id is empty; give the %s's id, or ID@REGION", t.Noun)
	case region != "" && checkRegion(region) != nil:
		return nil, fmt.Errorf("importing %q: %w", id, checkRegion(region))
	}
	empty := t.emptyState()
	d := t.newData(meta, Change{Old: empty, New: empty, memory: recall(nil)})
	d.mode = importing
	if d.Client, err = meta.Session.Client(AnyCase(region)); err != nil {
		return nil, err
	}
	if account != "" && d.Client.AccountID != "" && account != d.Client.AccountID {
		return nil, fmt.Errorf("the identity names account %s, but the credentials are for account %s", account, d.Client.AccountID)
	}
	d.SetID(id)
	d.Store(Region.Is(d.Client.Region))
	if t.ShowsChanges {
		d.Store(ChangeSteps.Is(nil), ChangeImpacts.Is(nil))
	}
	return d, nil
}

func (t *Type) parseImport(sdk *schema.ResourceData) (id, region, account string, err error) {
	if sdk.Id() != "" || len(t.Identity) == 0 {
		id, region, _ = strings.Cut(sdk.Id(), "@")
		return strings.TrimSpace(id), strings.TrimSpace(region), "", nil
	}
	identity, err := sdk.Identity()
	if err != nil {
		return "", "", "", err
	}
	field := func(name string) string { return strings.TrimSpace(identity.Get(name).(string)) }
	parts := t.Identity.Names()
	for i, name := range parts {
		parts[i] = field(name)
	}
	return strings.Join(parts, ","), field(Region.Name), field(accountKey), nil
}

func identitySchema(arguments Arguments) *schema.ResourceIdentity {
	return &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
		fields := map[string]*schema.Schema{
			accountKey:  {Type: schema.TypeString, OptionalForImport: true, Description: "The account that holds the object."},
			Region.Name: {Type: schema.TypeString, OptionalForImport: true, Description: "The region. Defaults to the provider's."},
		}
		for _, name := range arguments.Names() {
			fields[name] = &schema.Schema{Type: schema.TypeString, RequiredForImport: true, Description: "The object's `" + name + "`."}
		}
		return fields
	}}
}

func (t *Type) storeIdentity(sdk *schema.ResourceData, d *Data) error {
	if len(t.Identity) == 0 {
		return nil
	}
	identity, err := sdk.Identity()
	if err != nil {
		return err
	}
	errs := []error{identity.Set(Region.Name, d.Client.Region)}
	if d.Client.AccountID != "" {
		errs = append(errs, identity.Set(accountKey, d.Client.AccountID))
	}
	for i, part := range strings.SplitN(d.ID(), ",", len(t.Identity)) {
		errs = append(errs, identity.Set(t.Identity[i].Spec().Name, part))
	}
	return Join(errs...)
}
