-- For wrk: sends the requests in a file in turn, and counts the answers with another status.
-- Arguments: the file, with a zero byte after each request, and the right status.

local requests, sent, expected, threads = {}, 0, nil, {}
wrong = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  for text in io.open(arguments[1], "rb"):read("*a"):gmatch("%Z+") do
    table.insert(requests, text)
  end
  expected = tonumber(arguments[2])
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(status)
  if status ~= expected then
    wrong = wrong + 1
  end
end

function done(summary)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  print(summary.requests, summary.duration, failed)
end
