// Asio's strand, and a timer on it. They are named in full, since a type-erased executor allocates for each operation.
#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>

#include "server/base/settings.hpp"

namespace troupe::server {

namespace asio = boost::asio;

using Strand = asio::strand<asio::io_context::executor_type>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Strand>;

}  // namespace troupe::server
