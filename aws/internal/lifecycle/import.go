package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const accountKey = "account_id"

func identitySchema(keys []string) *schema.ResourceIdentity {
	return &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
		fields := map[string]*schema.Schema{
			accountKey: {Type: schema.TypeString, OptionalForImport: true, Description: "The account that holds the object."},
			regionKey:  {Type: schema.TypeString, OptionalForImport: true, Description: "The region. Defaults to the provider's."},
		}
		for _, key := range keys {
			fields[key] = &schema.Schema{Type: schema.TypeString, RequiredForImport: true, Description: "The object's `" + key + "`."}
		}
		return fields
	}}
}

func (o operations) storeIdentity(d *Data) error {
	if len(o.Identity) == 0 {
		return nil
	}
	identity, err := d.Identity()
	if err != nil {
		return err
	}
	err = identity.Set(regionKey, d.Client.Region)
	if d.Client.AccountID != "" {
		err = errors.Join(err, identity.Set(accountKey, d.Client.AccountID))
	}
	for i, part := range strings.SplitN(d.Id(), ",", len(o.Identity)) {
		err = errors.Join(err, identity.Set(o.Identity[i], part))
	}
	return err
}

// importState takes ID, ID@REGION or an identity. Terraform reads the object next.
func (o operations) importState(ctx context.Context, sdk *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
	id, region, account, err := o.importTarget(sdk)
	if err != nil {
		return nil, err
	}
	if id == "" {
		return nil, fmt.Errorf("the import id is empty; give the %s's id, or ID@REGION", o.Noun)
	}
	if region != "" {
		if err := checkRegion(region); err != nil {
			return nil, fmt.Errorf("importing %q: %w", id, err)
		}
	}
	d := &Data{ResourceData: sdk, meta: meta.(*Meta), typeName: o.typeName}
	if d.Client, err = d.meta.Session.Client(strings.ToLower(region)); err != nil {
		return nil, err
	}
	if account != "" && d.Client.AccountID != "" && account != d.Client.AccountID {
		return nil, fmt.Errorf("the identity names account %s, but the credentials are for account %s", account, d.Client.AccountID)
	}
	d.SetId(id)
	if o.Import != nil {
		if err := o.Import(d.meta.listings.Refresh(ctx), d); err != nil {
			return nil, fmt.Errorf("importing %s %q: %w", o.Noun, id, err)
		}
	}
	return []*schema.ResourceData{sdk}, errors.Join(d.Set(regionKey, d.Client.Region), o.storeIdentity(d))
}

func (o operations) importTarget(sdk *schema.ResourceData) (id, region, account string, err error) {
	if sdk.Id() != "" || len(o.Identity) == 0 {
		id, region, _ = strings.Cut(sdk.Id(), "@")
		return strings.TrimSpace(id), strings.TrimSpace(region), "", nil
	}
	identity, err := sdk.Identity()
	if err != nil {
		return "", "", "", err
	}
	field := func(key string) string { return strings.TrimSpace(identity.Get(key).(string)) }
	parts := make([]string, len(o.Identity))
	for i, key := range o.Identity {
		parts[i] = field(key)
	}
	return strings.Join(parts, ","), field(regionKey), field(accountKey), nil
}

// StartEmpty is an Import that stores "" in optional strings which AWS may leave
// empty. They would otherwise be null after an import, but "" after a create.
func StartEmpty(keys ...string) Func {
	return func(_ context.Context, d *Data) (err error) {
		for _, key := range keys {
			err = errors.Join(err, d.Set(key, ""))
		}
		return err
	}
}
