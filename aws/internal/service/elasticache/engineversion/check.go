package engineversion

import (
	"context"
	"slices"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

var allOffers, defaultOffers = offersOf(false), offersOf(true)

func offersOf(onlyDefault bool) *resource.Question[[]offer] {
	return &resource.Question[[]offer]{Read: func(ctx context.Context, c *conn.Client, name string) ([]offer, error) {
		return listOffers(ctx, c, name, onlyDefault)
	}}
}

// CheckOffered refuses a replacement whose new cache asks for a version that AWS does not have.
func CheckOffered(ctx context.Context, s *resource.Succession, argument resource.Argument, wanted engine.Release) {
	if wanted.Version.IsZero() || engine.Of(wanted.Version) != wanted.Engine {
		return
	}
	offers, err := allOffers.Ask(ctx, s, wanted.Engine)
	if err != nil {
		s.GoOnWithout("the versions of "+wanted.Engine, err)
		return
	}
	isWanted := func(o offer) bool { return o.version.Compare(wanted.Version) == 0 }
	s.Refuse(len(offers) > 0 && !slices.ContainsFunc(offers, isWanted),
		"%s: AWS does not offer %s in %s, only %s.", argument.Spec().Name, wanted, s.Client.Region, describe(offers))
}

// Default returns the release that a new cache gets if it names no version. It has none if AWS does not tell.
func Default(ctx context.Context, s *resource.Succession, name string) engine.Release {
	offers, err := defaultOffers.Ask(ctx, s, name)
	if err != nil {
		s.GoOnWithout("the default version of "+name, err)
	}
	return engine.Release{Engine: name, Version: api.At(offers, 0).version}
}
