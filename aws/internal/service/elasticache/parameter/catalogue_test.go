package parameter

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/impact"
)

func TestAllowedValues(t *testing.T) {
	for _, c := range []struct{ dataType, allowed, good, bad string }{
		{"integer", "0,20-", "0 20 020 +21 9223372036854775807", "1 19 -1 ten 20.5 1e3"},
		{"integer", "-5,-4,-3,-2,-1,1-", "-5 -1 1 900", "0 -6"},
		{"integer", "-1-100", "-1 0 100", "-2 101"},
		{"integer", "-", "-1 0 7", "many"},
		{"float", "1.01-100.00", "1.01 2 100", "1 100.1 NaN"},
		{"string", "yes, no", "yes no", "true 1"},
		{"string", "TLS-dynamic,ip", "tls-dynamic", "tls"},
		// Forms that are not understood.
		{"integer", "", "5 1gb 1.5", ""},
		{"integer", "1..9", "10", ""},
		{"integer", "0,{memory}/2", "10", ""},
		{"string", "", "Ex", ""},
		{"string", "a-z", "q", ""},
		{"string", "[KEg$]*,none", "Kg", ""},
		{"list", "a,b", "a,b", ""},
	} {
		d := definition{dataType: c.dataType, allowed: c.allowed}
		for want, values := range map[bool]string{true: c.good, false: c.bad} {
			for value := range strings.FieldsSeq(values) {
				if d.allows(value) != want {
					t.Errorf("%s %q allows %q: want %t", c.dataType, c.allowed, value, want)
				}
			}
		}
	}
}

func TestParameterOfANodeTypeIsNeverRefused(t *testing.T) {
	listed := catalogue{}
	listed.add(&sdk.EngineDefaults{CacheNodeTypeSpecificParameters: []*sdk.CacheNodeTypeSpecificParameter{
		{ParameterName: aws.String("num_threads"), DataType: aws.String("integer"), AllowedValues: aws.String("1-8"), IsModifiable: aws.Bool(false)},
	}})
	if refusals := listed.refusals("memcached1.6", Values{"num_threads": "16"}); len(refusals) > 0 {
		t.Error(refusals)
	}
}

func TestCatalogueNamesARebootButDecidesNoImpact(t *testing.T) {
	var step impact.Step
	judgeReboot(&step, Profile{}, []string{"brand-new"}, catalogue{"brand-new": {needsReboot: true}})
	if len(step.Impacts) > 0 || !strings.Contains(step.Explained(), "brand-new only after a reboot") {
		t.Error(step.Explained())
	}
}
