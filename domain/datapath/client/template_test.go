package client_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
)

func overSSH(mountPoint string, plain, secret options) client.Source {
	source := client.Source{
		MountPoint: mountPoint, Options: options{"port": "22", "who": "me"}, SecretOptions: options{"key": "k\n"},
	}
	maps.Copy(source.Options, plain)
	maps.Copy(source.SecretOptions, secret)
	return source
}

func TestATemplateIsFilledInOnce(t *testing.T) {
	source := overSSH("sshfs://u@h:/{target} $(x)", options{"serveraliveinterval": "5", "reconnect": ""},
		options{"who": "a,b\n"})
	source.ReadOnly = true
	mount := compileOne(sshfs, client.Defaults{Profile: options{"Ciphers": "a,b"}}, source)
	assert.Equal(t, []string{
		"sshfs", "u@h:/{target} $(x)", "/t", "-o", "IdentityFile=/f/key,port=22",
		"-o", "ro", "-o", "Ciphers=a,b", "-o", "reconnect", "-o", "ServerAliveInterval=5",
	}, dirs.Expand(mount.Process.Args))
	assert.Equal(t, options{"WHO": "a,b at sshfs://u@h:/{target} $(x)"}, mount.Process.Env)
	assert.Equal(t, map[string][]byte{"key": []byte("k\n")}, mount.Process.Files)
}

func TestFlagStyle(t *testing.T) {
	profile := client.Profile{
		Command: []string{"c", "{target}"}, OptionStyle: client.StyleFlag, AllowedOptions: []string{"a", "b"},
	}
	mount := compileOne(profile, client.Defaults{}, client.Source{Options: options{"a": "-1", "b": ""}})
	assert.Equal(t, "c /t --a=-1 --b", commandLine(t, mount))
}

func TestTemplateRefusals(t *testing.T) {
	for name, tc := range map[string]struct {
		source client.Source
		want   string
	}{
		"option for a source":   {overSSH("sshfs://-oProxyCommand=x:/", nil, nil), "mountPoint"},
		"option in brackets":    {overSSH("sshfs://[-oProxyCommand=x]:/", nil, nil), "mountPoint"},
		"option for a host":     {overSSH("sshfs://u@-oProxyCommand=x:/", nil, nil), "mountPoint"},
		"comma in a source":     {overSSH("h:/,suid", nil, nil), "mountPoint"},
		"only a scheme":         {overSSH("sshfs://", nil, nil), "mountPoint"},
		"comma in a named one":  {overSSH("h:/", options{"port": "22,ssh_command=x"}, nil), "comma"},
		"dash in a named one":   {overSSH("h:/", options{"port": "-x"}, nil), "dash"},
		"not allowed":           {overSSH("h:/", options{"ssh_command": "x"}, nil), "allowedOptions"},
		"secret in the command": {overSSH("h:/", nil, options{"port": "22"}), "encryptOptions"},
		"secret passed through": {overSSH("h:/", nil, options{"reconnect": "1"}), "encryptOptions"},
		"marker in a variable":  {overSSH("h:/", options{"who": "\x00files"}, nil), "not text"},
		"missing":               {client.Source{}, `"key" is missing`},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Contains(t, compileOne(sshfs, client.Defaults{}, tc.source).Refusal, tc.want)
		})
	}
}
