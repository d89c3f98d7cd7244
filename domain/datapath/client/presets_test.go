package client_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
)

func TestPresetProcesses(t *testing.T) {
	keys := options{"Access_Key": "id\n", "secret-key": " key\r\n"}
	for name, tc := range map[string]struct {
		profile client.Profile
		source  client.Source
		args    string
		env     options
	}{
		"rclone takes everything from its environment": {
			rclone, client.Source{MountPoint: " S3://b//x,y/\n", ReadOnly: true, SecretOptions: keys,
				Options: options{
					"endpoint": "Store.test:9000/", "region": "r", "vfs_cache_mode": "full", "no-modtime": "",
					"storage-class": "COLD",
				}},
			"rclone mount :s3:b/x,y /t --devname=rclone --read-only",
			options{
				"RCLONE_S3_ENDPOINT": "https://store.test:9000", "RCLONE_S3_REGION": "r", "RCLONE_S3_PROVIDER": "Other",
				"RCLONE_S3_ACCESS_KEY_ID": "id", "RCLONE_S3_SECRET_ACCESS_KEY": "key", "RCLONE_S3_ENV_AUTH": "false",
				"RCLONE_VFS_CACHE_MODE": "full", "RCLONE_NO_MODTIME": "true", "RCLONE_S3_STORAGE_CLASS": "COLD",
			},
		},
		"rclone with nothing uses AWS and its credential chain": {
			rclone, client.Source{}, "rclone mount :s3:bucket /t --devname=rclone",
			options{"RCLONE_S3_PROVIDER": "AWS", "RCLONE_S3_ENV_AUTH": "true", "RCLONE_ALLOW_OTHER": "true"},
		},
		"s3fs on another store puts the bucket in the path": {
			s3fs, client.Source{MountPoint: "s3://b/x/", ReadOnly: true, SecretOptions: keys,
				Options: options{
					"endpoint": "HTTP://store", "region": "r", "parallel-count": "9", "nomultipart": "true",
					"noua": "false",
				}},
			"s3fs b:/x /t -f -o ro -o url=http://store -o endpoint=r -o tmpdir=/s -o ac_attr_timeout=0 -o " +
				"allow_other -o auto_cache -o nomultipart" +
				" -o parallel_count=9 -o sigv4 -o umask=0000 -o use_path_request_style",
			options{"AWS_ACCESS_KEY_ID": "id", "AWSSECRETACCESSKEY": "key"},
		},
		"the defaults of s3fs can be changed": {
			s3fs, client.Source{
				Options: options{
					"url": "store", "sigv2": "", "umask": "0022", "use_path_request_style": "no", "use_sse": "",
				},
			},
			"s3fs bucket /t -f -o url=https://store -o tmpdir=/s -o allow_other -o sigv2 -o umask=0022 -o use_sse", nil,
		},
		"ossfs takes Fluid's names": {
			ossfs, client.Source{MountPoint: "oss://b/x", Options: options{"oss-endpoint": "oss.test"},
				SecretOptions: options{"oss-access-key": "id", "oss-secret-key": "key", "session-token": "token"}},
			"ossfs b:/x /t -f -o url=https://oss.test -o tmpdir=/s -o allow_other -o umask=0000",
			options{"OSS_ACCESS_KEY_ID": "id", "OSSSECRETACCESSKEY": "key", "OSS_SESSION_TOKEN": "token"},
		},
		"ossfs encrypts with the default key": {
			ossfs, client.Source{Options: options{"endpoint": "store", "use_sse": "kms", "ram_role": "reader"}},
			"ossfs bucket /t -f -o url=https://store -o tmpdir=/s -o allow_other -o ram_role=reader -o umask=0000 -o " +
				"use_sse=kms", nil,
		},
		"a user's own choice of caching stands alone": {
			ossfs, client.Source{ReadOnly: true, Options: options{"endpoint": "store", "auto_cache": "false"}},
			"ossfs bucket /t -f -o ro -o url=https://store -o tmpdir=/s -o allow_other -o umask=0000", nil,
		},
		"ossfs derives its endpoint from the region": {
			ossfs, client.Source{Options: options{"region": "cn-x"}},
			"ossfs bucket /t -f -o url=https://oss-cn-x.aliyuncs.com -o region=cn-x -o tmpdir=/s -o allow_other -o " +
				"sigv4 -o umask=0000", nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			mount := compileOne(tc.profile, client.Defaults{}, tc.source)
			assert.Equal(t, tc.args, commandLine(t, mount))
			assert.Subset(t, mount.Process.Env, tc.env)
		})
	}
}

func TestTheContainersSessionTokenIsNotPairedWithAMountsKeys(t *testing.T) {
	inherited := []string{"AWS_SESSION_TOKEN=t"}
	own := compileOne(s3fs, client.Defaults{}, client.Source{Options: options{"access-key": "id", "secret-key": "key"}})
	assert.NotContains(t, own.Process.Environ(inherited), inherited[0])
	assert.Equal(t, inherited, compileOne(s3fs, client.Defaults{}, client.Source{}).Process.Environ(inherited))
}

func TestOptionsThatReachTheNodeAreForAdministratorsOnly(t *testing.T) {
	family := []string{"passwd_file", "use_cache", "tmpdir", "credlib", "logfile", "ahbe_conf", "load_sse_c", "use_sse",
		"mime",
		"suid", "dev", "rw", "modules", "curldbg", "bucket", "profile", "set_check_cache_sigusr1"}
	for preset, names := range map[string][]string{
		"rclone": {"password-command", "metadata-mapper", "rc", "rc-addr", "metrics-addr", "log-file", "cache-dir",
			"temp-dir",
			"config", "daemon", "dump", "option", "fuse-flag", "files-from", "exclude-from", "ca-cert", "cpuprofile",
			"s3-shared-credentials-file", "shared-credentials-file", "s3-profile", "sftp-ssh", "vfs-write-back"},
		"s3fs":  append([]string{"iam_role", "ibm_iam_endpoint"}, family...),
		"ossfs": append([]string{"ram_role", "credential_process"}, family...),
	} {
		for _, name := range names {
			t.Run(preset+" "+name, func(t *testing.T) {
				profile, set := client.Profile{Preset: preset}, options{name: "/etc/x", "endpoint": "store"}
				assert.Contains(t, compileOne(profile, client.Defaults{}, client.Source{Options: set}).Refusal, name)
				assert.Contains(t, compileOne(profile, client.Defaults{Runtime: set}, client.Source{}).Refusal, name)
				assert.Empty(t, compileOne(profile, client.Defaults{Profile: set}, client.Source{}).Refusal)
			})
		}
	}
}

func TestRefusalsNameTheCauseButNoValue(t *testing.T) {
	const value = "hunter2"
	for name, tc := range map[string]struct {
		profile client.Profile
		source  client.Source
		want    string
	}{
		"connection string": {
			rclone, client.Source{MountPoint: ":sftp,pass=" + value + ":/"}, "does not name a bucket",
		},
		"options in a bucket": {
			rclone, client.Source{MountPoint: "s3://b,endpoint=" + value}, "does not name a bucket",
		},
		"local path":        {rclone, client.Source{MountPoint: "local:///" + value}, "does not name a bucket"},
		"dash for a bucket": {s3fs, client.Source{MountPoint: "s3://-o" + value}, "does not name a bucket"},
		"dots in a prefix":  {rclone, client.Source{MountPoint: "s3://b/../" + value}, "prefix"},
		"two lines":         {rclone, client.Source{MountPoint: "s3://b/x\n" + value}, "control character"},
		"second option":     {s3fs, client.Source{Options: options{"uid": "0,suid," + value}}, "comma"},
		"escape":            {s3fs, client.Source{Options: options{"uid": `0\054` + value}}, "backslash"},
		"value in the name": {s3fs, client.Source{Options: options{"pw=" + value: ""}}, `starts with "pw"`},
		"dashes in the name": {
			rclone, client.Source{Options: options{"--uid=" + value: ""}}, `"uid" is written with dashes`,
		},
		"newline in a value": {
			rclone, client.Source{Options: options{"user-agent": "a\n" + value}}, "control character",
		},
		"no value":        {rclone, client.Source{Options: options{"uid": " "}}, "no value"},
		"not a switch's":  {s3fs, client.Source{Options: options{"noua": value}}, "switch"},
		"secret argument": {s3fs, client.Source{SecretOptions: options{"uid": value}}, "encryptOptions"},
		"secret endpoint": {s3fs, client.Source{SecretOptions: options{"endpoint": value}}, "encryptOptions"},
		"password in address": {
			rclone, client.Source{Options: options{"endpoint": "http://u:" + value + "@h"}}, "not an address",
		},
		"option in address": {s3fs, client.Source{Options: options{"endpoint": "h," + value}}, "not an address"},
		"option in region":  {s3fs, client.Source{Options: options{"region": "r," + value}}, "region"},
		"half a credential": {rclone, client.Source{SecretOptions: options{"secret-key": value}}, "go together"},
		"empty credential": {
			rclone, client.Source{SecretOptions: options{"access-key": "\n", "secret-key": ""}}, "empty",
		},
		"two spellings": {
			ossfs, client.Source{Options: options{"endpoint": value, "oss-endpoint": "h"}}, "keep one",
		},
		"host for a role": {
			ossfs, client.Source{Options: options{"endpoint": "h", "ram_role": "http." + value + ".test"}},
			"takes for an address",
		},
		"key file named kms": {s3fs, client.Source{Options: options{"use_sse": "kms"}}, "use_sse"},
		"nowhere":            {ossfs, client.Source{}, `"endpoint" or "region"`},
		"host volume": {
			sshfs, client.Source{Options: options{"fluid.fuse.hostvolume": "/" + value}}, "directory of the node",
		},
	} {
		t.Run(name, func(t *testing.T) {
			refusal := compileOne(tc.profile, client.Defaults{}, tc.source).Refusal
			assert.Contains(t, refusal, tc.want)
			assert.NotContains(t, refusal, value)
		})
	}
}
