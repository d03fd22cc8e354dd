package conn

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	awsbase "github.com/hashicorp/aws-sdk-go-base/v2"
)

func TestRoleIsAssumedDespiteThrottlingAndRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		t.Setenv("AWS_ACCESS_KEY_ID", "BASE")
		t.Setenv("AWS_SECRET_ACCESS_KEY", "s")
		var assumed int
		var signature string
		config := offline(answering(func(r *http.Request) (*http.Response, error) {
			if !strings.HasPrefix(r.URL.Host, "sts.") {
				signature = r.Header.Get("Authorization")
				return success()
			}
			if assumed++; assumed <= 5 {
				return throttle()
			}
			return assumedRole(fmt.Sprint("KEY", assumed))
		}))
		config.Base.AccessKey, config.Base.SecretKey, config.Base.Token = "", "", ""
		config.Base.AssumeRole = []awsbase.AssumeRole{{RoleARN: "arn:aws:iam::123456789012:role/a"}}
		client := connect(t, config)

		key := fmt.Sprintf("KEY%d/", assumed+1)
		time.Sleep(20 * time.Minute)
		if err := write(t.Context(), client); err != nil || !strings.Contains(signature, key) {
			t.Errorf("%v; signed with %s, want %s", err, signature, key)
		}
	})
}

func TestSSOProfile(t *testing.T) {
	const startURL = "https://sso.invalid/start"
	home := t.TempDir()
	t.Setenv("HOME", home)
	for path, text := range map[string]string{
		"config": "[profile sso]\nsso_start_url = " + startURL + "\nsso_region = eu-west-1\nsso_account_id = 123456789012\nsso_role_name = admin\n",
		fmt.Sprintf(".aws/sso/cache/%x.json", sha1.Sum([]byte(startURL))): `{"accessToken": "t", "expiresAt": "2999-01-01T00:00:00Z"}`,
	} {
		path = filepath.Join(home, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var signature string
	config := offline(answering(func(r *http.Request) (*http.Response, error) {
		if r.URL.Host == "portal.invalid" {
			return reply(http.StatusOK,
				`{"roleCredentials": {"accessKeyId": "SSO", "secretAccessKey": "s", "sessionToken": "t", "expiration": 32503680000000}}`)
		}
		signature = r.Header.Get("Authorization")
		return success()
	}))
	config.Base.AccessKey, config.Base.SecretKey, config.Base.Token = "", "", ""
	config.Base.Profile, config.Base.SharedConfigFiles, config.Endpoints.SSO = "sso", []string{filepath.Join(home, "config")}, "portal.invalid"
	if err := write(t.Context(), connect(t, config)); err != nil || !strings.Contains(signature, "Credential=SSO/") {
		t.Errorf("%v; signed with %s", err, signature)
	}
}

// The library fetches these credentials on a goroutine of its own. Older versions panicked there, which ended the process.
func TestEmptyReplyToARoleOfAProfileOrToARenewal(t *testing.T) {
	for _, empty := range []string{"", page, "<AssumeRoleResponse><AssumeRoleResult/></AssumeRoleResponse>"} {
		synctest.Test(t, func(t *testing.T) {
			const profiles = "[profile base]\naws_access_key_id = BASE\naws_secret_access_key = s\n" +
				"[profile role]\nrole_arn = arn:aws:iam::123456789012:role/a\nsource_profile = base\n"
			file := filepath.Join(t.TempDir(), "config")
			if err := os.WriteFile(file, []byte(profiles), 0o600); err != nil {
				t.Fatal(err)
			}
			var emptyReplies int
			var issued time.Time
			config := offline(answering(func(r *http.Request) (*http.Response, error) {
				toSTS := strings.HasPrefix(r.URL.Host, "sts.")
				switch {
				case toSTS && emptyReplies > 0:
					emptyReplies--
					return reply(http.StatusOK, empty)
				case toSTS:
					issued = time.Now()
					return assumedRole("KEY")
				case time.Since(issued) > roleLifetime:
					return refusal(http.StatusForbidden, "ExpiredToken", "expired")
				}
				return success()
			}))
			config.Base.AccessKey, config.Base.SecretKey, config.Base.Token = "", "", ""
			config.Base.Profile, config.Base.SharedConfigFiles = "role", []string{file}

			const always = 1000
			emptyReplies = always
			if _, diags := Open(t.Context(), config); !diags.HasError() {
				t.Errorf("signed in on %q", empty)
			}
			emptyReplies = 1
			client := connect(t, config)

			time.Sleep(2 * roleLifetime)
			emptyReplies = 1
			if err := write(t.Context(), client); err != nil {
				t.Errorf("one reply of %q failed the renewal: %v", empty, err)
			}
			time.Sleep(2 * roleLifetime)
			emptyReplies = always
			if err := write(t.Context(), client); !garbledSignIn(err) {
				t.Errorf("renewing on %q: %v", empty, err)
			}
		})
	}
}

const roleLifetime = 15 * time.Minute

func assumedRole(key string) (*http.Response, error) {
	return reply(http.StatusOK, fmt.Sprintf(`<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>%s</AccessKeyId>
		<SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>%s</Expiration></Credentials>
		</AssumeRoleResult></AssumeRoleResponse>`, key, time.Now().Add(roleLifetime).UTC().Format(time.RFC3339)))
}
