#include "client/cli/grammar.hpp"

namespace troupe::cli {

void add_account_commands(Grammar& grammar) {
  auto& login = grammar.add(grammar.root, "login", "Sign in to a server, and remember it", log_in);
  Grammar::add_text(login, "URL", grammar.arguments.url, "Such as studio.lan:7420; by default the last one");
  Grammar::add_text(login, "--name", grammar.arguments.name, "The account").type_name("NAME");
  grammar.add_password(login);
  grammar.add(grammar.root, "logout", "Sign out of the remembered server", log_out);

  auto& user = *grammar.root.add_subcommand("user", "Accounts, for administrators");
  auto& create = grammar.add(user, "create", "Make an account", create_user);
  Grammar::add_text(create, "NAME", grammar.arguments.name, "The account's name").required();
  create.add_flag("--admin", grammar.arguments.admin, "Make it an administrator");
  grammar.add_password(create);
}

}  // namespace troupe::cli
