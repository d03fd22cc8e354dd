package engineversion_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestEngineVersionPicksTheDefaultOrTheNewest(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := func(engine, line string) string {
			return fmt.Sprintf("data \"aws_elasticache_engine_version\" \"found\" {\nengine = %q\n%s\n}", engine, line)
		}
		byDefault, err := tf.ElastiCache().DescribeCacheEngineVersions(&sdk.DescribeCacheEngineVersionsInput{
			Engine:      aws.String("valkey"),
			DefaultOnly: aws.Bool(true),
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range [][4]string{
			{"Valkey", `version = ""`, *byDefault.CacheEngineVersions[0].EngineVersion, *byDefault.CacheEngineVersions[0].CacheParameterGroupFamily},
			{"valkey", "latest = true", "9.1", "valkey9"},
			{"valkey", `parameter_group_family = "valkey8"`, "8.2", "valkey8"},
			{"redis", `version = "6.x"`, "6.2", "redis6.x"},
			{"redis", `version = " 7.0.7"`, "7.0", "redis7"},
			{"redis", `version = "5"`, "5.0.6", "redis5.0"},
			{"memcached", `version = "1.6.12"`, "1.6.12", "memcached1.6"},
		} {
			tf.Apply(config(c[0], c[1]))
			tf.State("data.aws_elasticache_engine_version.found").Want("engine_version", c[2]).
				Want("parameter_group_family", c[3]).Want("default_parameter_group_name", "default."+c[3])
		}
		tf.Plan(config("redis", `version = "8"`), acctest.Fails("AWS offers", "7.1 (redis7)"))
		tf.Plan(config("redis", `version = "newest"`), acctest.Fails("version"))
	})
}
