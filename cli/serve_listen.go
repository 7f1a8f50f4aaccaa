package cli

import (
	"crypto/rand"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
)

// listenFlags adds the flags that every HTTP server takes, and gives the function that binds an address as they say.
func (s *session) listenFlags(cmd *cobra.Command) func(a *app.App, addr string) (*httpserver.Listener, error) {
	flags := cmd.Flags()
	hosts := flags.StringSlice("allow-host", nil, "also answer to this host `NAME`, such as a proxy's")
	cert := flags.String("tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	key := flags.String("tls-key", "", "the certificate's key, a PEM `FILE`")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return func(a *app.App, addr string) (*httpserver.Listener, error) {
		listener, err := s.listen(a, addr)
		if err != nil {
			return nil, err
		}
		err = listener.AnswerTo(*hosts...)
		if err == nil && flags.Changed("tls-cert") {
			err = listener.UseTLS(*cert, *key)
		} else if err == nil && !listener.Loopback() {
			s.notef("warning: without --tls-cert, the token and your data cross the network unencrypted")
		}
		if err != nil {
			_ = listener.Close()
			return nil, err
		}
		return listener, nil
	}
}

// listen binds addr behind the token, which it makes if none is set. Only the sample is served without one.
func (s *session) listen(a *app.App, addr string) (listener *httpserver.Listener, err error) {
	if a.Config.Token == "" && !s.sample {
		if a.Config.Token, err = config.Token.Ensure(); err != nil {
			return nil, err
		}
	}
	return httpserver.On(addr, a.Config.Token)
}

// ensurePassword gives the web app a password wherever clients need a token.
func (s *session) ensurePassword(settings *config.Config) (err error) {
	switch {
	case settings.Password != "" && settings.Password == settings.Token:
		return job.Errorf(job.InvalidArgument, "the password is the same as the token, so every client could act as the owner").
			WithHint("Change JOBSIFT_PASSWORD, or leave it unset to have one made.")
	case settings.Password != "" || settings.Token == "":
		return nil
	}
	if settings.Password, err = config.Password.Ensure(); err != nil {
		s.notef("warning: %s. Only the link below signs in.", err)
		settings.Password = rand.Text()
	}
	return nil
}

type shownSecret struct {
	Value string `json:"value"`
}

func tokenCommand(s *session) *cobra.Command {
	cmd := secretCommand(s, config.Token, func(settings config.Config) string { return settings.Token })
	cmd.Short = "Print the token that REST and MCP clients send over HTTP"
	cmd.Example = `  curl -H "Authorization: Bearer $(jobsift token)" http://127.0.0.1:8766/stats`
	return cmd
}

func passwordCommand(s *session) *cobra.Command {
	cmd := secretCommand(s, config.Password, func(settings config.Config) string { return settings.Password })
	cmd.Short = "Print the web app's password"
	return cmd
}

// secretCommand prints the secret that the owner has set, or else the one that jobsift made.
func secretCommand(s *session, secret config.Secret, own func(config.Config) string) *cobra.Command {
	cmd := &cobra.Command{Use: string(secret), Args: cobra.NoArgs}
	renew := cmd.Flags().Bool("renew", false, "make a new one; servers use it once they are started again")
	cmd.RunE = func(*cobra.Command, []string) error {
		settings, err := s.settings()
		if err != nil {
			return err
		}
		value := own(settings)
		switch {
		case *renew && value != "":
			return job.Errorf(job.InvalidArgument, "you have set the %s yourself", secret).
				WithHint("Change it in the environment or in %s.", config.Path())
		case *renew:
			value, err = secret.Renew()
		case value == "":
			value, err = secret.Ensure()
		}
		if err != nil {
			return err
		}
		return show(s, shownSecret{value}, func(v *view, out shownSecret) { v.linef("%s", out.Value) })
	}
	return cmd
}
