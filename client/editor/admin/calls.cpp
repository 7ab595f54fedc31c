#include "client/editor/admin/calls.hpp"

#include "client/editor/kit/forms.hpp"

namespace troupe::editor {

void Calls::send(Request request) {
  error_.clear();
  errands_.run([login = caller_.login, request = std::move(request)](
                   const std::stop_token& stop) { return request(client::Api(login, stop)); },
               [this](const client::ApiResult<std::function<void()>>& rest) {
                 if (rest) return (*rest)();
                 error_ = rest.error().message;
               });
}

void Calls::cancel() {
  errands_.cancel();
  error_.clear();
}

void Calls::draw_state(bool answered) const {
  refusal(error_);
  if (error_.empty() && !answered) label("Asking the server…", shade::muted);
}

}  // namespace troupe::editor
