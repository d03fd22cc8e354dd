# Source this from bash, then call `seal`. Afterwards terraform, tofu and the AWS SDKs see neither
# the user's account nor their CLI settings, and nothing that they do leaves the machine.

# seal DIR [ENDPOINT]: DIR is an absolute scratch folder. Without ENDPOINT every AWS call fails.
seal() {
  unset "${!AWS_@}" "${!TF_@}"
  export AWS_ACCESS_KEY_ID=simulated AWS_SECRET_ACCESS_KEY=simulated AWS_REGION=us-east-1
  export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_EC2_METADATA_DISABLED=true
  export AWS_ENDPOINT_URL=${2:-http://127.0.0.1:0} NO_PROXY=127.0.0.1 no_proxy=127.0.0.1
  export CHECKPOINT_DISABLE=1 TF_IN_AUTOMATION=1 TF_INPUT=0 TF_CLI_CONFIG_FILE=$1/cli.tfrc

  sealed_mirror=$1/mirror
  mkdir -p "$sealed_mirror"
  cat >"$TF_CLI_CONFIG_FILE" <<CONFIG
provider_installation {
  filesystem_mirror {
    path = "$sealed_mirror"
  }
}
CONFIG
}

# offer_provider BINARY: lets `init` install BINARY as terraform.local/local/elasticache.
offer_provider() {
  local folder
  folder=$sealed_mirror/terraform.local/local/elasticache/0.1.0/$(go env GOHOSTOS)_$(go env GOHOSTARCH)
  mkdir -p "$folder"
  cp "$1" "$folder/terraform-provider-elasticache_v0.1.0"
}
