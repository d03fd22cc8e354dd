package aws

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/google/go-cmp/cmp"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/tags"
)

// signInServer plays STS. It names each key after its role, and notes each call
// as "ACTION KEY REGION".
type signInServer struct {
	calls     []string
	userAgent string
}

var credentialScope = regexp.MustCompile(`Credential=([^/]+)/\d+/([^/]+)/`)

func (s *signInServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	action := r.FormValue("Action")
	call := action + " " + r.FormValue("WebIdentityToken")
	if scope := credentialScope.FindStringSubmatch(r.Header.Get("Authorization")); scope != nil {
		call = action + " " + scope[1] + " " + scope[2]
	}
	s.calls, s.userAgent = append(s.calls, call), r.UserAgent()
	_, role, _ := strings.Cut(r.FormValue("RoleArn"), "/")
	fmt.Fprintf(w, `<%[1]sResponse><%[1]sResult><Account>012345678901</Account><Credentials><AccessKeyId>%[2]s</AccessKeyId>
		<SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
		</Credentials></%[1]sResult></%[1]sResponse>`, action, role)
}

// sealSignIn leaves the provider nothing to sign in with but a loopback server
// and the key ENV.
func sealSignIn(t *testing.T) *signInServer {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "TF_AWS_") {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	sts := &signInServer{}
	server := httptest.NewServer(sts)
	t.Cleanup(server.Close)
	for name, value := range map[string]string{
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		// A call that strayed to AWS's own address would end at this proxy.
		"HTTPS_PROXY": "http://127.0.0.1:0", "NO_PROXY": "localhost",
		"AWS_ENDPOINT_URL": server.URL, "AWS_ACCESS_KEY_ID": "ENV", "AWS_SECRET_ACCESS_KEY": "s", "AWS_REGION": "us-east-1",
	} {
		t.Setenv(name, value)
	}
	return sts
}

// configureWith takes the provider block as the members of a JSON object.
func configureWith(t *testing.T, members string) (*resource.Meta, diag.Diagnostics) {
	t.Helper()
	provider := Provider(Options{Version: "1.2.3"})
	block := schema.InternalMap(provider.Schema).CoreConfigSchema()
	value, err := ctyjson.Unmarshal([]byte("{"+members+"}"), block.ImpliedType())
	if err != nil {
		t.Fatal(err)
	}
	config := terraform.NewResourceConfigShimmed(value, block)
	config.CtyValue = value
	diags := provider.Validate(config)
	if !diags.HasError() {
		diags = provider.Configure(t.Context(), config)
	}
	meta, _ := provider.Meta().(*resource.Meta)
	return meta, diags
}

func signInFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%q", path)
}

func TestSignIn(t *testing.T) {
	const role = `"role_arn": "arn:aws:iam::012345678901:role/`
	const skips = `"skip_credentials_validation": true, "skip_requesting_account_id": true`
	profiles := `"shared_config_files": [` + signInFile(t, `
[profile keys]
aws_access_key_id = PROFILE
aws_secret_access_key = s
[profile role]
role_arn = arn:aws:iam::012345678901:role/FROMPROFILE
source_profile = keys
[profile process]
credential_process = echo '{"Version": 1, "AccessKeyId": "PROCESS", "SecretAccessKey": "s"}'
`) + `], `
	for name, tc := range map[string]struct {
		block string
		calls []string
		says  string
	}{
		"environment":     {block: ``, calls: []string{"GetCallerIdentity ENV us-east-1"}},
		"pasted":          {block: `"access_key": " KEY\r\n", "secret_key": "s", "region": "EU-West-1 "`, calls: []string{"GetCallerIdentity KEY eu-west-1"}},
		"skipped":         {block: skips},
		"sts_region":      {block: `"sts_region": "eu-west-2"`, calls: []string{"GetCallerIdentity ENV eu-west-2"}},
		"profile":         {block: profiles + `"profile": "keys"`, calls: []string{"GetCallerIdentity PROFILE us-east-1"}},
		"process profile": {block: profiles + `"profile": "process"`, calls: []string{"GetCallerIdentity PROCESS us-east-1"}},
		"role profile":    {block: profiles + `"profile": "role"`, calls: []string{"AssumeRole PROFILE us-east-1", "GetCallerIdentity FROMPROFILE us-east-1"}},
		"chain": {block: `"assume_role": [{` + role + `A"}, {` + role + `B", "duration": "1h"}]`,
			calls: []string{"AssumeRole ENV us-east-1", "AssumeRole A us-east-1", "GetCallerIdentity B us-east-1"}},
		"web identity": {block: `"assume_role_with_web_identity": [{` + role + `WEB", "web_identity_token_file": ` + signInFile(t, "jwt") + `}]`,
			calls: []string{"AssumeRoleWithWebIdentity jwt", "GetCallerIdentity WEB us-east-1"}},
		"optional role":  {block: skips + `, "assume_role": [{"role_arn": ""}]`, says: "No role is assumed"},
		"tag policy":     {block: skips + `, "tag_policy_compliance": "error"`, says: "tag policies"},
		"other services": {block: skips + `, "s3_use_path_style": true, "endpoints": [{"s3": "anything"}]`},
		"allowed":        {block: `"allowed_account_ids": ["0123-4567-8901"]`, calls: []string{"GetCallerIdentity ENV us-east-1"}},
		"not allowed": {
			block: `"allowed_account_ids": ["111111111111"]`,
			calls: []string{"GetCallerIdentity ENV us-east-1"},
			says:  "allowed_account_ids does not list",
		},
		"forbidden": {
			block: skips + `, "forbidden_account_ids": ["12345678901"]`,
			calls: []string{"GetCallerIdentity ENV us-east-1"},
			says:  "forbidden_account_ids lists",
		},
		"blank allowed":   {block: `"allowed_account_ids": [""]`, says: "only empty values"},
		"unknown region":  {block: `"region": "us-east-9"`, says: "skip_region_validation"},
		"new region":      {block: `"region": "us-east-9", "skip_region_validation": true`, calls: []string{"GetCallerIdentity ENV us-east-9"}},
		"half a key":      {block: `"access_key": "KEY"`, says: "access_key and secret_key"},
		"missing profile": {block: `"profile": "nobody"`, says: "nobody"},
		"bad duration":    {block: `"assume_role": [{` + role + `A", "duration": "1m"}]`, says: "15m to 12h"},
		"bad proxy":       {block: `"https_proxy": "http://me:hunter2@a b"`, says: "https_proxy is not a URL"},
		"bad endpoint":    {block: `"endpoints": [{"ec2": "ftp://x"}]`, says: "endpoints.ec2 is not"},
		"dead endpoint":   {block: `"endpoints": [{"sts": "http://127.0.0.1:0"}]`, says: "cannot reach 127.0.0.1:0"},
	} {
		t.Run(name, func(t *testing.T) {
			sts := sealSignIn(t)
			_, diags := configureWith(t, tc.block)
			said := fmt.Sprint(diags)
			if len(diags) > 1 || (len(diags) == 0) != (tc.says == "") || !strings.Contains(said, tc.says) || strings.Contains(said, "hunter2") {
				t.Errorf("said %s, want %q", said, tc.says)
			}
			// The sign-in library assumes each role twice.
			if diff := cmp.Diff(tc.calls, slices.Compact(sts.calls)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestNoCredentials(t *testing.T) {
	sealSignIn(t)
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	if _, diags := configureWith(t, ""); len(diags) != 1 || !strings.Contains(diags[0].Detail, "AWS_ACCESS_KEY_ID") {
		t.Error(diags)
	}
}

func TestCertificates(t *testing.T) {
	server := httptest.NewTLSServer(sealSignIn(t))
	defer server.Close()
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	bundle := signInFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	for block, trusted := range map[string]bool{``: false, `"insecure": true`: true, `"custom_ca_bundle": ` + bundle: true} {
		if _, diags := configureWith(t, block); diags.HasError() == trusted {
			t.Errorf("{%s}: %v", block, diags)
		}
	}
}

func TestProxyAndUserAgent(t *testing.T) {
	server := sealSignIn(t)
	proxy := os.Getenv("AWS_ENDPOINT_URL")
	t.Setenv("AWS_ENDPOINT_URL", "http://aws.invalid")
	t.Setenv("TF_APPEND_USER_AGENT", "env/3")
	meta, diags := configureWith(t, `"http_proxy": "`+proxy+`", "https_proxy": "", "user_agent": ["block/1 (note)"]`)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	client, _ := meta.Session.Client("")
	_, err := client.ElastiCache().DescribeUsersWithContext(conn.WithUserAgent(t.Context(), []string{"module/2\n"}), &elasticache.DescribeUsersInput{})
	if err != nil || !strings.HasSuffix(server.userAgent, "terraform-provider-elasticache/1.2.3 block/1 (note) module/2 env/3") {
		t.Errorf("%v, %s", err, server.userAgent)
	}
}

func TestTagSettings(t *testing.T) {
	sealSignIn(t)
	t.Setenv("TF_AWS_DEFAULT_TAGS_Team", "env")
	t.Setenv("TF_AWS_DEFAULT_TAGS_Stage", "a=b")
	t.Setenv("TF_AWS_IGNORE_TAGS_KEYS", "one, two,")
	meta, diags := configureWith(t, `"default_tags": [{"tags": {"Team": "block"}}], "ignore_tags": [{"keys": ["three"], "key_prefixes": ["k8s/", ""]}]`)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	want := tags.Config{Default: tags.Map{"Team": "block", "Stage": "a=b"}, IgnoreKeys: []string{"one", "two", "three"}, IgnorePrefixes: []string{"k8s/"}}
	if diff := cmp.Diff(want, meta.Tags); diff != "" {
		t.Error(diff)
	}
}
