package simulator

import (
	"cmp"
	"net/http"

	"terraform-provider-elasticache/aws/simulator/internal/sts"
)

const webPage = "<!DOCTYPE html>\n<html><head><title>Sign in</title></head><body><p>Sign in to use this network.</p></body></html>\n"

// spoil returns what the caller gets in place of the service's own reply.
func (f Fault) spoil(own reply) reply {
	status := cmp.Or(f.Status, http.StatusOK)
	switch {
	case f.Kind == WebPage:
		return reply{status, http.Header{"Content-Type": {"text/html"}}, []byte(webPage)}
	case f.Kind == WrongOperation:
		result := struct{ Account string }{DefaultAccount}
		body, _ := sts.Protocol.EncodeResult("GetAccessKeyInfo", result, "") // a string always encodes
		return reply{status, own.header, body}
	case f.Kind == Cut && len(own.body) > 0:
		return reply{status, own.header, own.body[:len(own.body)/2]}
	}
	return reply{status, http.Header{}, nil}
}
