package conn

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	elasticachev2 "github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/hashicorp/aws-sdk-go-base/v2/endpoints"
)

var unused = scripted(new(int), refused)

func TestStandardAddressesAgreeWithTheMaintainedSDK(t *testing.T) {
	for _, fips := range []bool{false, true} {
		for _, dualStack := range []bool{false, true} {
			config := offline(unused)
			config.Base.UseFIPSEndpoint, config.Base.UseDualStackEndpoint = fips, dualStack
			session := connect(t, config).Session
			for _, partition := range endpoints.DefaultPartitions() {
				for region := range partition.Regions() {
					want, err := elasticachev2.NewDefaultEndpointResolverV2().ResolveEndpoint(t.Context(),
						elasticachev2.EndpointParameters{Region: &region, UseFIPS: &fips, UseDualStack: &dualStack})
					if err != nil {
						t.Fatal(err)
					}
					if got, err := session.address(elastiCacheService, region); got != want.URI.String() {
						t.Errorf("%s, FIPS %v, dual-stack %v: %s, %v; want %s", region, fips, dualStack, got, err, &want.URI)
					}
				}
			}
		}
	}
}

func TestEndpointPrecedence(t *testing.T) {
	const profile = "[default]\nendpoint_url = http://profile\n"
	const services = profile + "services = s\n[services s]\ncloudwatch_logs =\n  endpoint_url = http://services\n"
	const own, all = "AWS_ENDPOINT_URL_CLOUDWATCH_LOGS=http://own", "AWS_ENDPOINT_URL=http://all"
	for _, tc := range []struct{ block, env, file, want string }{
		{"http://block", own + " " + all, services, "http://block"},
		{"", own + " " + all, services, "http://own"},
		{"", all, services, "http://all"},
		{"", "", services, "http://services"},
		{"", "", profile, "http://profile"},
		{"", own + " AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=true", services, "https://logs.us-east-1.amazonaws.com"},
		{"", "AWS_USE_FIPS_ENDPOINT=true", "", "https://logs-fips.us-east-1.amazonaws.com"},
		{"", "", "[default]\nuse_dualstack_endpoint = true\n", "https://logs.us-east-1.api.aws"},
		{"bare.example/", "AWS_USE_FIPS_ENDPOINT=true", "", "https://bare.example"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			for variable := range strings.FieldsSeq(tc.env) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			config := offline(unused)
			config.Endpoints.Logs = tc.block
			config.Base.SharedConfigFiles = []string{filepath.Join(t.TempDir(), "config")}
			if err := os.WriteFile(config.Base.SharedConfigFiles[0], []byte(tc.file), 0o600); err != nil {
				t.Fatal(err)
			}
			if got := Logs(connect(t, config)).Endpoint; got != tc.want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestClientRegions(t *testing.T) {
	var signature string
	config := offline(answering(func(r *http.Request) (*http.Response, error) {
		signature = r.URL.Host + " " + r.Header.Get("Authorization")
		return success()
	}))
	config.Base.Region = "cn-north-1"
	session := connect(t, config).Session
	client, err := session.Client("cn-northwest-1")
	if err != nil {
		t.Fatal(err)
	}
	if err := write(t.Context(), client); err != nil || client.Partition != "aws-cn" || client.DNSSuffix != "amazonaws.com.cn" ||
		!strings.HasPrefix(signature, "elasticache.cn-northwest-1.amazonaws.com.cn ") || !strings.Contains(signature, "/cn-northwest-1/elasticache/") {
		t.Errorf("%v, %+v, %s", err, client, signature)
	}
	for region, want := range map[string]string{"us-east-1": "partition aws,", "cn-north-9": "skip_region_validation", "a.example/": "not a region name"} {
		if _, err := session.Client(region); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", region, err)
		}
	}
}

func TestKMSEndpoint(t *testing.T) {
	for _, tc := range []struct{ region, variable, value, want string }{
		{"us-east-1", "AWS_ENDPOINT_URL_KMS", "http://own", "http://own"},
		{"us-east-1", "AWS_ENDPOINT_URL", "http://all", "http://all"},
		{"us-east-1", "AWS_USE_FIPS_ENDPOINT", "false", "https://kms.us-east-1.amazonaws.com"},
		{"us-east-1", "AWS_USE_FIPS_ENDPOINT", "true", "https://kms-fips.us-east-1.amazonaws.com"},
		{"us-gov-west-1", "AWS_USE_FIPS_ENDPOINT", "true", "https://kms-fips.us-gov-west-1.amazonaws.com"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			t.Setenv(tc.variable, tc.value)
			config := offline(unused)
			config.Base.Region = tc.region
			if got := connect(t, config).KMS().Endpoint; got != tc.want {
				t.Errorf("got %s", got)
			}
		})
	}
}
