package client

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
)

var googleBucket = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{1,221}$`)

func googleRemote(r request, _, location string) (remote, error) {
	name, rest, _ := strings.Cut(location, "/")
	prefix, err := cleanPrefix(rest)
	if err != nil {
		return remote{}, err
	} else if !googleBucket.MatchString(name) {
		return remote{}, refuse("mountPoint does not name a bucket", "write gs://BUCKET[/PREFIX], in lower case")
	}
	source := newRemote("google cloud storage", path.Join(name, prefix))
	endpoint, _, err := r.options.takeEndpoint()
	if err != nil {
		return remote{}, err
	} else if address := endpoint.value(); address != "" {
		source.settings["endpoint"] = strings.TrimSuffix(address, "/storage/v1") + "/storage/v1/"
	}
	project, _ := r.options.take("user-project")
	// rclone otherwise sends an ACL, which a bucket with uniform access refuses.
	source.settings["bucket_policy_only"], source.settings["no_check_bucket"] = "true", "true"
	source.settings["user_project"] = project.value()
	chosen, key, err := r.options.takeOne("service-account-key", anonymousOption)
	switch chosen {
	case anonymousOption:
		source.settings["anonymous"] = "true"
	case "service-account-key":
		var account struct {
			Type       string
			PrivateKey string `json:"private_key"`
		}
		if json.Unmarshal([]byte(key.raw), &account) != nil || account.Type != "service_account" {
			return remote{}, key.refuse("is not a service account's key", "give it the whole of the key's JSON file")
		}
		source.setFile("service_account_file", key.value())
		source.secrets = []string{account.PrivateKey}
	default:
		source.settings["env_auth"] = "true"
	}
	return source, err
}

var (
	// azureLocation is CONTAINER or CONTAINER@ACCOUNT.SERVICE.SUFFIX.
	azureLocation = regexp.MustCompile(
		`^([a-z0-9$][a-z0-9-]{2,62})(?:@([a-z0-9]{3,24})\.(?:blob|dfs)\.([a-z0-9][a-z0-9.-]*))?$`)
	azureAccount = regexp.MustCompile(`^[a-z0-9]{3,24}$`)
)

func azureRemote(r request, name, location string) (remote, error) {
	place, rest, _ := strings.Cut(location, "/")
	prefix, err := cleanPrefix(rest)
	parts := azureLocation.FindStringSubmatch(strings.ToLower(place))
	if err != nil {
		return remote{}, err
	} else if parts == nil {
		return remote{}, refuse("mountPoint does not name a container",
			fmt.Sprintf("write %s://CONTAINER[@ACCOUNT.blob.core.windows.net][/PREFIX]", name))
	}
	named, _ := r.options.take("account")
	container, account := parts[1], cmp.Or(parts[2], strings.ToLower(named.value()))
	if !azureAccount.MatchString(account) {
		return remote{}, refuse("the storage account's name is missing or malformed",
			`set option "account" to its 3 to 24 letters and digits`)
	}
	given, _, err := r.options.takeEndpoint()
	if err != nil {
		return remote{}, err
	}
	endpoint := cmp.Or(given.value(), "https://"+account+".blob."+cmp.Or(parts[3], "core.windows.net"))
	source := newRemote("azureblob", path.Join(container, prefix))
	source.settings["account"], source.settings["endpoint"] = account, endpoint
	source.settings["no_check_container"] = "true"
	chosen, key, err := r.options.takeOne("account-key", "sas-token", anonymousOption)
	switch chosen {
	case "account-key":
		if _, err := base64.StdEncoding.DecodeString(key.value()); err != nil {
			return remote{}, key.refuse("is not base64", "give it the key alone, and not the connection string")
		}
		source.settings["key"] = key.value()
	case "sas-token":
		token := strings.TrimPrefix(key.value(), "?")
		fields, err := url.ParseQuery(token)
		if err != nil || fields.Get("sig") == "" || strings.Contains(token, "?") {
			return remote{}, key.refuse("is not a SAS token", `give it the part after the "?", with its sig=`)
		}
		source.settings["sas_url"], source.secrets = endpoint+"/"+container+"?"+token, fields["sig"]
	}
	source.settings["env_auth"] = strconv.FormatBool(chosen == "")
	return source, err
}

const anonymousOption = "anonymous"

// takeOne takes ways to sign in that exclude each other, and returns the one that is set. An empty one must not fall
// back to the pod's identity.
func (opts options) takeOne(keys ...string) (chosen string, _ option, _ error) {
	var found option
	for _, key := range keys {
		o, set := opts.take(key)
		if set && key == anonymousOption {
			var err error
			if set, err = o.enabled(); err != nil {
				return "", o, err
			}
		} else if set && o.value() == "" {
			return "", o, o.refuse("is empty", "check the value, or remove the option")
		}
		if set && chosen != "" {
			return "", o, o.refuse(fmt.Sprintf("excludes %q", found.name), "keep one")
		} else if set {
			chosen, found = key, o
		}
	}
	return chosen, found, nil
}
