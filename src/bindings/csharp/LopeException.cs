using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Lope
{
    /// <summary>Unity's IL2CPP knows this by its name, and needs it on whatever native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>lope refused a call, and changed nothing.</summary>
    public sealed unsafe class LopeException : Exception
    {
        private static readonly HostLogCallback Log = KeepMessage;
        [ThreadStatic] private static (Result Result, string Message) last;
        [ThreadStatic] private static ExceptionDispatchInfo? thrownInCallback;

        private LopeException(Result result, string message) : base(message) => Result = result;

        public Result Result { get; }

        /// <summary>The host that keeps lope's messages for Check. Every Defaults has it.</summary>
        public static Host Host => new Host { Log = Marshal.GetFunctionPointerForDelegate(Log) };

        /// <summary>Throws unless the result is Ok.</summary>
        public static void Check(Result result)
        {
            var (logged, thrown) = (last, thrownInCallback);
            (last, thrownInCallback) = (default, null);
            thrown?.Throw();
            if (result != Result.Ok)
            {
                throw new LopeException(result, logged.Result == result ? logged.Message : Native.ResultName(result));
            }
        }

        /// <summary>An exception cannot pass through native code, so it waits for the next Check.</summary>
        internal static void Postpone(Exception error) => thrownInCallback ??= ExceptionDispatchInfo.Capture(error);

        [MonoPInvokeCallback(typeof(HostLogCallback))]
        private static void KeepMessage(void* user, Result result, byte* message) =>
            last = (result, Marshal.PtrToStringUTF8((IntPtr)message));
    }
}
