export { returnFromProvider as GET } from '@/lib/server/people/next-auth'
