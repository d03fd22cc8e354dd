package aws

import (
	"fmt"
	"strings"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

// service is one that the provider calls.
type service struct {
	title string
	// names are those that it has in the endpoints block. The first that is set wins.
	names []string
	field func(*conn.Endpoints) *string
}

var calledServices = []service{
	{"ElastiCache", []string{"elasticache"}, func(e *conn.Endpoints) *string { return &e.ElastiCache }},
	{"EC2", []string{"ec2"}, func(e *conn.Endpoints) *string { return &e.EC2 }},
	{"KMS", []string{"kms"}, func(e *conn.Endpoints) *string { return &e.KMS }},
	{"CloudWatch Logs", []string{"logs", "cloudwatchlog", "cloudwatchlogs"}, func(e *conn.Endpoints) *string { return &e.Logs }},
	{"the Resource Groups Tagging API", []string{"resourcegroupstaggingapi", "resourcegroupstagging"}, func(e *conn.Endpoints) *string { return &e.Tagging }},
	{"STS", []string{"sts"}, func(e *conn.Endpoints) *string { return &e.STS }},
	{"IAM Identity Center (SSO)", []string{"sso"}, func(e *conn.Endpoints) *string { return &e.SSO }},
}

func endpointArguments() (all resource.Arguments) {
	for name := range strings.FieldsSeq(uncalledServices) {
		all = append(all, text(name, "Has no effect: this provider never calls the service."))
	}
	for _, service := range calledServices {
		for _, name := range service.names {
			all = append(all, service.argument(name))
		}
	}
	return all
}

func (s service) argument(name string) *resource.String {
	return text(name, "URL to use for "+s.title+".")
}

func expandEndpoints(blocks []resource.Values) (conn.Endpoints, error) {
	var endpoints conn.Endpoints
	for _, service := range calledServices {
		field := service.field(&endpoints)
		for _, name := range service.names {
			for _, block := range blocks {
				url := service.argument(name).In(block)
				if *field != "" || url == "" {
					continue
				}
				var err error
				if *field, err = conn.ParseEndpoint(url); err != nil {
					return endpoints, fmt.Errorf("endpoints.%s is %w", name, err)
				}
			}
		}
	}
	return endpoints, nil
}

// uncalledServices are the other names that hashicorp/aws takes, so that its
// provider block can be used unchanged.
const uncalledServices = `
accessanalyzer account acm acmpca amg amp amplify apigateway apigatewayv2 appautoscaling appconfig appfabric appflow
appintegrations appintegrationsservice applicationautoscaling applicationinsights applicationsignals appmesh
appregistry apprunner appstream appsync arcregionswitch arczonalshift athena auditmanager autoscaling autoscalingplans
backup batch bcmdataexports beanstalk bedrock bedrockagent bedrockagentcore billing budgets ce chatbot chime
chimesdkmediapipelines chimesdkvoice cleanrooms cloud9 cloudcontrol cloudcontrolapi cloudformation cloudfront
cloudfrontkeyvaluestore cloudhsm cloudhsmv2 cloudsearch cloudtrail cloudwatch cloudwatchevents cloudwatchevidently
cloudwatchobservabilityaccessmanager cloudwatchrum codeartifact codebuild codecatalyst codecommit codeconnections
codedeploy codeguruprofiler codegurureviewer codepipeline codestarconnections codestarnotifications cognitoidentity
cognitoidentityprovider cognitoidp comprehend computeoptimizer config configservice connect connectcases controltower
costandusagereportservice costexplorer costoptimizationhub cur customerprofiles databasemigration
databasemigrationservice databrew dataexchange datapipeline datasync datazone dax deploy detective devicefarm
devopsagent devopsguru directconnect directoryservice dlm dms docdb docdbelastic drs ds dsql dynamodb ecr ecrpublic
ecs efs eks elasticbeanstalk elasticloadbalancing elasticloadbalancingv2 elasticsearch elasticsearchservice
elastictranscoder elb elbv2 emr emrcontainers emrserverless es eventbridge events evidently evs finspace firehose fis
fms fsx gamelift glacier globalaccelerator glue gluedatabrew grafana greengrass groundstation guardduty healthlake iam
identitystore imagebuilder inspector inspector2 inspectorv2 internetmonitor invoicing iot ivs ivschat kafka
kafkaconnect kendra keyspaces kinesis kinesisanalytics kinesisanalyticsv2 kinesisvideo lakeformation lambda
launchwizard lex lexmodelbuilding lexmodelbuildingservice lexmodels lexmodelsv2 lexv2models licensemanager lightsail
location locationservice m2 macie2 managedgrafana mediaconnect mediaconvert medialive mediapackage mediapackagev2
mediapackagevod mediastore memorydb mgn mpa mq msk mwaa mwaaserverless neptune neptunegraph networkfirewall
networkflowmonitor networkmanager networkmonitor notifications notificationscontacts oam observabilityadmin odb
opensearch opensearchingestion opensearchserverless opensearchservice organizations osis outposts paymentcryptography
pcaconnectorad pcs pinpoint pinpointsmsvoicev2 pipes polly pricing prometheus prometheusservice qbusiness qldb
quicksight ram rbin rds rdsdata rdsdataservice recyclebin redshift redshiftdata redshiftdataapiservice
redshiftserverless rekognition resiliencehub resourceexplorer2 resourcegroups
rolesanywhere route53 route53domains route53profiles route53recoverycontrolconfig
route53recoveryreadiness route53resolver rum s3 s3api s3control s3files s3outposts s3tables s3vectors sagemaker
savingsplans scheduler schemas secretsmanager securityhub securitylake serverlessapplicationrepository
serverlessapprepo serverlessrepo servicecatalog servicecatalogappregistry servicediscovery servicequotas ses sesv2 sfn
shield signer sns sqs ssm ssmcontacts ssmincidents ssmquicksetup ssmsap ssoadmin stepfunctions storagegateway swf
synthetics taxsettings timestreaminfluxdb timestreamquery timestreamwrite transcribe transcribeservice transfer uxc
verifiedpermissions vpclattice waf wafregional wafv2 wellarchitected workmail workspaces workspacesweb xray`
