# Every Ruby process of a check loads this first, so it only lies in wait for a runner.
# It requires no gem, not even json: that would fix a version before Bundler can choose one.
if ENV["COUNTERCHECK_REPORTS"]
  require_relative "countercheck/observation"
  require_relative "countercheck/minitest"
  require_relative "countercheck/rspec"

  name_of = Module.instance_method(:name)
  Countercheck::WATCH = TracePoint.new(:end) do |point|
    Countercheck.quietly do
      defined = point.self
      case name_of.bind(defined).call
      when "RSpec::Core::Runner"
        defined.prepend(Countercheck::RSpecRunner)
      when "RSpec::Core::Reporter"
        defined.prepend(Countercheck::RSpecReporter)
      when "Minitest"
        defined.singleton_class.prepend(Countercheck::MinitestRun) if defined.respond_to?(:init_plugins)
      end
    end
  end
  Countercheck::WATCH.enable

  # This runs after every other exit handler. An observer that attached has taken the variable.
  arguments = ARGV.dup
  at_exit do
    Countercheck.quietly do
      has_minitest = defined?(Minitest) && Minitest.class_variable_get(:@@installed_at_exit)
      runner = File.basename($0) == "rspec" ? "rspec" : has_minitest && "minitest"
      reports = ENV["COUNTERCHECK_REPORTS"]
      command = [runner, *arguments.drop_while { |word| %w[exec rspec].include?(word) }].join(" ")
      File.write("#{reports}/#{Process.pid}.missed", command) if runner && reports
    end
  end
end
