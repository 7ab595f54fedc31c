#include "client/cli/accounts.hpp"
#include "client/cli/grammar.hpp"
#include "client/cli/values.hpp"
#include "protocol/sizes.hpp"

namespace troupe::cli {
namespace {

/// Reads one word as true and another as false.
auto either(std::string_view yes, std::string_view no) {
  return [=](std::string_view text) { return text == yes || text == no ? std::optional(text == yes) : std::nullopt; };
}

class AccountGrammar {
 public:
  explicit AccountGrammar(Grammar& grammar) : grammar_(grammar), arguments_(grammar.arguments) {}

  void add_own_commands() {
    auto& login = grammar_.add(grammar_.root, "login", "Sign in to a server, and remember it", log_in);
    Grammar::add_text(login, "URL", arguments_.url, "Such as studio.lan:7420; by default the last one");
    Grammar::add_text(login, "--name", arguments_.name, "The account").type_name("NAME");
    grammar_.add_password(login);
    grammar_.add(grammar_.root, "logout", "Sign out of the remembered server", log_out);
    add(grammar_.root, "whoami", "Show the account in use, and what it may create", show_identity);
    add(grammar_.root, "password", "Change your own password", change_own_password)
        .add_flag("--password-stdin", arguments_.password_from_input,
                  "Read the current and the new one from standard input, a line each");

    auto& session = *grammar_.root.add_subcommand("session", "See and end sign-ins");
    add_whose(add(session, "list", "List the sign-ins and tokens, newest first", list_sessions));
    auto& end = add(session, "end", "End a sign-in, and close its editors' connections", end_sessions);
    add_id(end, "session");
    end.add_flag("--all", own_->all, "End all sign-ins and tokens but this one");
    add_whose(end);

    auto& token = *grammar_.root.add_subcommand("token", "Tokens for scripts, to put in TROUPE_TOKEN");
    auto& create = add(token, "create", "Make a token with your rights, and print it once", create_token);
    Grammar::add_text(create, "NAME", arguments_.name, "What it is for").required();
    add_expiry(create, "by default until it is revoked");
    add_whose(add(token, "list", "List the tokens, newest first", list_tokens));
    auto& revoke = add(token, "revoke", "End a token", end_sessions);
    add_id(revoke, "token").required();
    add_whose(revoke);
  }

  void add_user_commands() {
    auto& user = *grammar_.root.add_subcommand("user", "Accounts, for administrators");
    const auto on_user = [&](const std::string& name, const std::string& help, AccountCommand* command) -> CLI::App& {
      auto& app = add(user, name, help, command);
      Grammar::add_text(app, "NAME", arguments_.name, "The account's name").required();
      return app;
    };
    add(user, "list", "List the accounts", list_users);
    auto& create = on_user("create", "Make an account", add_user);
    create.add_flag("--admin", arguments_.admin, "Make it an administrator");
    add_password_choice(create);
    add_allowances(create);

    client::UserEdit& edit = own_->edit;
    auto& set = on_user("set", "Change what an account may do", change_user);
    set.require_option(2, 0);
    Grammar::add_parsed(set, "--admin", edit.admin, either("yes", "no"), "yes or no", "Whether it is an administrator")
        .type_name("yes|no");
    add_allowances(set);
    on_user("rename", "Give an account another name", change_user)
        .add_option_function<std::string>(
            "NEW", [&edit](const std::string& name) { edit.name = name; }, "Its new name")
        ->type_name("")
        ->required();
    on_user("disable", "Sign an account out everywhere, and keep it out", change_user)
        .preparse_callback([&edit](std::size_t) { edit.disabled = true; });
    on_user("enable", "Let a disabled account sign in again", change_user).preparse_callback([&edit](std::size_t) {
      edit.disabled = false;
    });
    add_password_choice(on_user("reset-password", "Set an account's password, and end its sign-ins", reset_password));
    on_user("delete", "Delete an account for good; history keeps its name", delete_user);

    auto& import = add(user, "import", "Make all the accounts in a CSV file, or none", import_users);
    Grammar::add_text(import, "FILE", arguments_.path,
                      "With the columns name and, if you like, password, admin, quota and role")
        .required();
    import.add_flag("--dry-run", own_->dry_run, "Only say what would be made, and what is wrong");
    auto* project = grammar_.add_project(import).description("Make them members of this project");
    add_role(import).needs(project);
    Grammar::add_text(import, "-o,--output", arguments_.output, "A new CSV file for the one-time passwords")
        .type_name("FILE");
  }

  void add_invitation_commands() {
    auto& create = add(grammar_.root, "invite", "Print a link that lets someone into a project", invite);
    grammar_.add_project(create).required();
    add_role(create);
    add_expiry(create, "7d by default");
    Grammar::add_parsed(create, "--uses", own_->uses, parse_count, "a whole number above 0",
                        "How many may join by it; 1 by default")
        .type_name("N");

    auto& invitation = *grammar_.root.add_subcommand("invitation", "See and revoke a project's invitations");
    grammar_.add_project(add(invitation, "list", "List those that still work", list_invitations)).required();
    auto& revoke = add(invitation, "revoke", "Make a link stop working", revoke_invitation);
    Grammar::add_text(revoke, "ID", own_->invitation, "From `troupe invitation list`").required();
    grammar_.add_project(revoke).required();

    auto& join = grammar_.add(grammar_.root, "join", "Join a project by an invitation, making an account if need be",
                              [own = own_](const Arguments& arguments) { return join_project(arguments, *own); });
    Grammar::add_text(join, "LINK", own_->invitation, "The troupe:// link, in quotes").required();
    Grammar::add_text(join, "--name", arguments_.name, "A new account or your own; by default the one signed in")
        .type_name("NAME");
    grammar_.add_password(join);
  }

  void add_oversight_commands() {
    auto& policy = add(grammar_.root, "policy", "Show or choose who may create what, for administrators", set_policy);
    for (const protocol::Creation each : protocol::creations) {
      Grammar::add_parsed(policy, fmt::format("--{}", name_of(each)), own_->administrators_only[each],
                          either("administrators", "everyone"), "everyone or administrators",
                          fmt::format("Who may create {}", name_of(each)))
          .type_name("everyone|administrators");
    }
    Grammar::add_parsed(policy, "--invitations-make-accounts", own_->invitations_make_accounts, either("yes", "no"),
                        "yes or no", "Whether an owner's invitation can make an account")
        .type_name("yes|no");

    auto& block = *grammar_.root.add_subcommand("block", "Blocks after wrong passwords, for administrators");
    add(block, "list", "List the blocks in force", list_blocks);
    add_id(add(block, "lift", "Let a blocked name or address try again", lift_block), "block").required();

    protocol::AuditQuery& query = own_->query;
    auto& audit = add(grammar_.root, "audit", "List who did what, newest first, for administrators", read_audit);
    Grammar::add_text(audit, "--actor", query.actor, "Only what this account did").type_name("NAME");
    Grammar::add_text(audit, "--action", query.action, "Such as account.delete, or account for all of its kind")
        .type_name("ACTION");
    Grammar::add_text(audit, "--text", query.text, "Only events that hold this text").type_name("TEXT");
    grammar_.add_project(audit);
    Grammar::add_parsed(audit, "--since", arguments_.since, parse_since,
                        "a span such as 7d, or a time such as 2026-03-01T09:30:00Z",
                        "Such as 7d or 2026-03-01T09:30:00Z")
        .type_name("TIME");
    Grammar::add_parsed(audit, "--before", query.before, parse_count, "an event's number", "Only older than this event")
        .type_name("NUMBER");
    Grammar::add_parsed(audit, "--limit", query.limit, parse_count, "a whole number above 0", "How many; 50 by default")
        .type_name("N");
  }

 private:
  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help, AccountCommand* command) {
    return grammar_.add(parent, name, help, [own = own_, command](const Arguments& arguments) -> Outcome<> {
      const auto login = signed_in(arguments);
      TROUPE_TRY(login);
      return command(client::Api(*login), arguments, *own);
    });
  }

  CLI::Option& add_id(CLI::App& app, std::string_view noun) {
    return Grammar::add_parsed(app, "ID", own_->id, parse_count, "a number",
                               fmt::format("From `troupe {} list`", noun));
  }

  void add_whose(CLI::App& app) {
    Grammar::add_text(app, "--user", arguments_.name, "Another account's, for administrators").type_name("NAME");
  }

  void add_expiry(CLI::App& app, const std::string& usual) {
    Grammar::add_parsed(app, "--expires", arguments_.lifetime, parse_duration, "a span such as 90m, 12h or 7d",
                        "How long it works, such as 12h; " + usual)
        .type_name("SPAN");
  }

  CLI::Option& add_role(CLI::App& app) {
    return *Grammar::add_parsed(app, "--role", own_->role, protocol::parse_role, "owner, editor or viewer",
                                "owner, editor or viewer; editor by default")
                .type_name("ROLE");
  }

  void add_password_choice(CLI::App& app) {
    grammar_.add_password(app);
    app.add_flag("--generate", own_->edit.generate_password,
                 "Print a one-time password, to be changed at the next sign-in")
        ->excludes("--password-stdin");
  }

  void add_allowances(CLI::App& app) {
    Grammar::add_parsed(app, "--quota", own_->edit.quota_bytes, protocol::parse_size, "a size such as 500MB or 1.5GB",
                        "How much its projects may store, such as 5GB")
        .type_name("SIZE");
    for (const protocol::Creation each : protocol::creations) {
      Grammar::add_parsed(app, fmt::format("--{}", name_of(each)), own_->edit.permissions[each],
                          protocol::parse_permission, "allowed, denied or default",
                          fmt::format("Whether it may create {}", name_of(each)))
          .type_name("allowed|denied|default");
    }
  }

  Grammar& grammar_;
  Arguments& arguments_;
  std::shared_ptr<AccountArguments> own_ = std::make_shared<AccountArguments>();
};

}  // namespace

void add_account_commands(Grammar& grammar) {
  AccountGrammar accounts(grammar);
  accounts.add_own_commands();
  accounts.add_user_commands();
  accounts.add_invitation_commands();
  accounts.add_oversight_commands();
}

}  // namespace troupe::cli
