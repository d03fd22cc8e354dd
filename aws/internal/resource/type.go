package resource

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/tags"
)

// Meta is a configured provider.
type Meta struct {
	Session *conn.Session
	Tags    tags.Config
	// Types holds all resource types by name.
	Types map[string]*Type

	listings find.Pool
	ledger   ledger
}

// Func is one operation. Its context ends with the operation's timeout.
type Func func(ctx context.Context, d *Data) error

// Type is a resource type.
type Type struct {
	// Noun names the type in messages.
	Noun string
	// Arguments need not hold id, region, tags and tags_all, which are added.
	Arguments Arguments
	// SDK holds the description, version, upgraders and default timeouts, and may hold an Importer
	// and a CustomizeDiff that marks values as computed. Build adds the schema and the operations.
	SDK *schema.Resource
	// Identity holds the arguments that, joined by commas, make the id.
	Identity Arguments

	// Validate, if set, refuses a configuration that contradicts itself. It is apart from the plan,
	// where ignore_changes makes stored values look configured.
	Validate func(config Values, rules *Rules)
	// Normalize, if set, drops the differences that only other arguments can show to mean nothing.
	Normalize func(p *Plan)
	// Owner, if set, gives what the object is a member of, or "".
	Owner func(p *Plan) Owner
	// Plan, if set, adds the type's own rules to what follows from its declarations. It may run more than once.
	Plan func(ctx context.Context, p *Plan) error

	// CheckSuccessor, if set, adds to the checks that come before a replacement deletes anything. That the new id is
	// free, and that each object exists which an argument Refers to, is checked for every type.
	CheckSuccessor func(ctx context.Context, s *Succession)
	// ChecksCreates has those checks warn in the plan of a plain create too, and CheckUpdate gives the like for an update.
	ChecksCreates bool
	CheckUpdate   func(ctx context.Context, s *Succession)
	// Protections are the arguments that an owner may decide, but that a create would rather fail than go without.
	Protections Arguments

	// Create must call SetID as soon as the object may exist. Read follows it, and follows Update,
	// whether they succeed or fail.
	Create Func
	// Read returns find.ErrNotFound for an object that is gone. It never waits.
	Read Func
	// Update runs when more than tags or timeouts changed, and before the tags are written. It may be nil.
	// One that could come to do more than its plan showed asks Data.Allow first.
	Update Func
	// Delete may return find.ErrNotFound or ErrKept.
	Delete Func

	// Tags is nil for a type without tags.
	Tags *Tagging
	// LastEvent, if set, returns the service's latest word on the object, which is added to a failure.
	LastEvent func(ctx context.Context, d *Data) string
	// Redundant, if set, gives the arguments that generated configuration leaves out.
	Redundant func(state Values) Arguments

	// ShowsChanges adds change_steps and change_impacts, which Plan.Foresee fills.
	ShowsChanges bool
	// HoldsData makes a replacement's warning say that the data goes. Such an object is never
	// replaced for a change that was made outside Terraform.
	HoldsData bool
	// Guard, if set, says why AWS would refuse to delete the stored object, or gives "". It stops a plan that replaces.
	Guard func(stored Values) string
	// IfReplaced, if set, ends a replacement's warning.
	IfReplaced string
	// IfDestroyed, if set, gives the sentences of the warning of a plain destroy.
	IfDestroyed func(stored Values) []string
	// Safeguards are the arguments, besides DeletionProtection, that say what a delete leaves behind.
	Safeguards Arguments
	// Outlives, if set, is the warning of a plan to destroy an object that stays in AWS.
	Outlives string
	// BuiltIn is set for a type of which AWS provides some objects.
	BuiltIn *BuiltIn
	// OwnAttribute is a string that every read fills in, and that hashicorp/aws 6 lacks. Without it, a
	// missing region marks the state of older releases.
	OwnAttribute Argument
	// Lags marks a service whose reads are known to trail its writes, at times by minutes. A delete
	// then ends only when Read no longer finds the object.
	Lags bool
	// SpansRegions marks a type whose ids mean the same object in every region.
	SpansRegions bool
	// Irreversible keeps a failed read from failing a create. Terraform would taint the object, and
	// so create a second one.
	Irreversible bool

	name  string
	specs []Spec
}

// The attributes that most types have.
var (
	ID        = &String{Name: "id", Use: ReadOnly}
	storedARN = &String{Name: "arn", Use: ReadOnly}
)

// ARN declares the attribute arn.
func ARN(doc string) *String { return &String{Name: storedARN.Name, Use: ReadOnly, Doc: doc} }

// Build completes t.SDK and returns it.
func (t *Type) Build(name string) *schema.Resource {
	// Left to the SDK the id is optional, and ends up in generated configuration.
	shared := Arguments{&String{Name: ID.Name, Use: ReadOnly, Doc: "The " + t.Noun + "'s id."}, Region}
	if t.Tags != nil {
		shared = append(shared, Tags, TagsAll)
	}
	if t.ShowsChanges {
		shared = append(shared, ChangeSteps, ChangeImpacts)
	}
	t.name, t.Arguments = name, t.Arguments.with(shared)
	t.specs = t.Arguments.Specs()

	sdk := t.SDK
	sdk.Schema = t.Arguments.Schemas()
	sdk.ValidateRawResourceConfigFuncs = append(sdk.ValidateRawResourceConfigFuncs, t.validate)
	if sdk.CustomizeDiff != nil {
		sdk.CustomizeDiff = customdiff.Sequence(sdk.CustomizeDiff, t.keepComputed)
	}
	if sdk.Importer == nil {
		sdk.Importer = Importer(nil)
	}
	sdk.Importer = t.importer(sdk.Importer)
	sdk.CreateWithoutTimeout = t.create
	sdk.ReadWithoutTimeout = t.refresh
	sdk.UpdateWithoutTimeout = t.update
	sdk.DeleteWithoutTimeout = t.delete
	if len(t.Identity) > 0 {
		sdk.Identity = identitySchema(t.Identity)
		// account_id appears once skip_requesting_account_id is dropped.
		sdk.ResourceBehavior.MutableIdentity = true
	}
	return sdk
}

// with adds those of the others whose names are free.
func (arguments Arguments) with(others Arguments) Arguments {
	taken := arguments.Names()
	return slices.Concat(arguments, others.Where(func(s Spec) bool { return !slices.Contains(taken, s.Name) }))
}

func (t *Type) validate(_ context.Context, req schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
	config := ValuesOf(req.RawConfig)
	resp.Diagnostics = append(resp.Diagnostics, checkTimeouts(config)...)
	if t.Validate == nil || !config.Exists() {
		return
	}
	var rules Rules
	t.Validate(config, &rules)
	for _, broken := range rules.broken {
		if !config.Known(broken.about...) {
			continue
		}
		problem := diag.Diagnostic{Severity: diag.Error, Summary: "Invalid arguments for the " + t.Noun, Detail: broken.message}
		// With a path, Terraform quotes the argument's line.
		if first := broken.about[0].Spec(); !first.holdsSecret() {
			problem.AttributePath = cty.GetAttrPath(first.Name)
		}
		resp.Diagnostics = append(resp.Diagnostics, problem)
	}
}

// Omitted implements protocol.Resource.
func (t *Type) Omitted(state cty.Value) []string {
	omitted := t.Arguments.Where(func(s Spec) bool { return s.Use == ReadOnly || s.Name == TagsAll.Name })
	if t.Redundant != nil {
		omitted = append(omitted, t.Redundant(ValuesOf(state))...)
	}
	return omitted.Names()
}

// MissingID implements protocol.Resource. hashicorp/aws stores no id for a reservation that AWS named.
func (t *Type) MissingID(state cty.Value) string {
	if t.Outlives == "" {
		return ""
	}
	values := ValuesOf(state)
	if values.Has(ID) {
		return ""
	}
	name := storedARN.In(values)
	return name[strings.LastIndex(name, ":")+1:]
}

var errNoWrapper = errors.New("this resource runs only behind the protocol wrapper; serve it with aws.NewServer")
